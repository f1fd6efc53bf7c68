SELECT city FROM t GROUP BY city WHERE amount > 1
-- error above: unexpected `WHERE`
