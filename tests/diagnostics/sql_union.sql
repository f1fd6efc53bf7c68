SELECT city FROM t UNION ALL SELECT city FROM t
-- error above: unexpected `ALL`
