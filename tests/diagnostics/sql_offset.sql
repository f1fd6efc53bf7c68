SELECT city FROM t LIMIT 3 OFFSET 1
-- error above: unexpected `OFFSET`
