WITH big AS (SELECT * FROM t) SELECT * FROM big
-- error above: unexpected `WITH`
