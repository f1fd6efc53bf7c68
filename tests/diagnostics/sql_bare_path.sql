SELECT city FROM sales.csv
-- error above: unexpected `.`
