SELECT city, FROM t
-- error above: unexpected `FROM`
