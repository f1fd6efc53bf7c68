SELECT city FROM t SORT BY city
-- error above: unexpected `BY`
