SELECT city FROM t LEFT JOIN u USING (city)
-- error above: unexpected `JOIN`
