SELECT my_function(city) FROM t
-- error above: unknown function `my_function`
