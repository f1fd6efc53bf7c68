INSERT INTO t VALUES (1)
-- error above: unexpected `INSERT`
