SELECT * FROM VALUES 1, 2
-- error above: unexpected `1`
