SELECT city FROM t WHERE sum(amount) > 1
-- error above: the aggregate `sum` cannot stand here
