SELECT count(*) FILTER (WHERE amount > 1) FROM t
-- error above: unexpected `(`
