SELECT a.city FROM t a JOIN u b ON a.city = b.city
-- error above: unexpected `JOIN`
