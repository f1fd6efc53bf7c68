SELECT amount FROM t WHERE city = London
-- error above: unknown column `London`
