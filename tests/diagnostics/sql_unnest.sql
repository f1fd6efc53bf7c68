SELECT unnest(array(1)) FROM t
-- error above: unknown function `unnest`
