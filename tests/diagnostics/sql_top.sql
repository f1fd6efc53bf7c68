SELECT TOP 3 city FROM t
-- error above: unexpected `3`
