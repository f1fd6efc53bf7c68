SELECT city FROM t WHERE amount > (SELECT avg(amount) FROM t)
-- error above: unexpected `SELECT`
