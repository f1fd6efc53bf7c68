SELECT citty, zzz FROM t
-- error above: unknown column `citty` -- error above: unknown column `zzz`
