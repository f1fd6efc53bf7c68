SELECT size(city) FROM t
-- error above: `size` takes an array or a map
