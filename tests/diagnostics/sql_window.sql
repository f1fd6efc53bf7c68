SELECT rank() OVER (ORDER BY amount) FROM t
-- error above: unexpected `(`
