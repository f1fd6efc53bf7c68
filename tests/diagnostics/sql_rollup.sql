SELECT city FROM t GROUP BY city WITH ROLLUP
-- error above: unexpected `WITH`
