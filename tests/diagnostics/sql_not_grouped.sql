SELECT city, amount FROM t GROUP BY city
-- error above: the column `amount` is neither grouped nor
