SELECT city FROM t, u
-- error above: unexpected `,`
