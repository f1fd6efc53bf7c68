"""Fills the @holes in templates.txt with random literals that Spark and udfc both read.

A hole names a type, a container of one (@array_int, @map_int, @rows_int) or a list in
templates.txt. In each case, T stands for one scalar type, N for a number type and I for an integer.
"""

import random
import re
from pathlib import Path

INTEGERS = {"tinyint": 8, "smallint": 16, "int": 32, "bigint": 64}
NUMBERS = [*INTEGERS, "float", "double", "double", "decimal", "decimal"]
SCALARS = ["int", "bigint", "double", "decimal", "string", "string", "boolean", "date", "timestamp"]
HOLE = re.compile(r"@([a-zA-Z_]+)")


def read_templates():
    """Gives the templates, and the lists that lines of the form `@name := a ; b` define."""
    templates, lists = [], {}
    for line in Path(__file__).with_name("templates.txt").read_text("utf-8").splitlines():
        if definition := re.fullmatch(r"@(\w+) := (.*)", line):
            lists.setdefault(definition[1], []).extend(definition[2].split(" ; "))
        elif line and not line.startswith("#"):
            templates.append(line)
    return templates, lists


class Drawing:
    """The values of one case."""

    def __init__(self, rng, lists):
        self.rng = rng
        self.lists = lists
        self.variables = {
            "T": rng.choice(SCALARS),
            "N": rng.choice(NUMBERS),
            "I": rng.choice(list(INTEGERS)),
        }
        self.drawn = {}

    def fill(self, template):
        return HOLE.sub(lambda hole: self.hole(hole[1]), template)

    def hole(self, name):
        shape, _, element = name.partition("_")
        element = self.variables.get(element, element)
        if shape in ("array", "map", "rows"):
            return getattr(self, shape)(element)
        return self.element(element) if shape == "element" else self.value(name)

    def value(self, name):
        kind = self.variables.get(name, name)
        if kind in INTEGERS:
            return self.integer(kind)
        if kind in ("double", "decimal", "date", "timestamp") and self.rng.random() < 0.6:
            return getattr(self, kind)()
        return self.fill(self.rng.choice(self.lists[kind]))

    def integer(self, kind):
        limit = 1 << (INTEGERS[kind] - 1)
        size = self.rng.choice([10, 10, 100, 1 << self.rng.randrange(INTEGERS[kind]), limit])
        number = self.rng.randrange(-size, size)
        if self.rng.random() < 0.15:
            number = self.rng.choice([0, -1, limit - 1, -limit])
        if self.rng.random() < 0.03:
            return f"cast(null as {kind})"
        return {"int": f"{number}", "bigint": f"{number}L"}.get(kind, f"cast({number} as {kind})")

    def double(self):
        size = 10.0 ** self.rng.choice([0, 0, 1, 2, 3, 6, -3])
        digits = self.rng.choice([2, 3, 4, 15])
        return f"{float(f'{self.rng.uniform(-size, size):.{digits}g}')!r}D"

    def decimal(self):
        count = self.rng.choice([2, 3, 5, 9, 18, 20, 30, 38])
        digits = "".join(self.rng.choices("01234556789", k=count))
        point = self.rng.randint(1, count)
        sign = self.rng.choice(["", "", "-"])
        return f"{sign}{digits[:point]}.{digits[point:]}".rstrip(".") + "BD"

    def day(self):
        year = self.rng.choice([self.rng.randint(1971, 2060), self.rng.randint(1971, 2400)])
        return f"{year}-{self.rng.randint(1, 12):02}-{self.rng.randint(1, 28):02}"

    def date(self):
        return f"date '{self.day()}'"

    def timestamp(self):
        time = ":".join(f"{self.rng.randrange(limit):02}" for limit in (24, 60, 60))
        fraction = self.rng.choice(["", ".5", f".{self.rng.randrange(10**6):06}"])
        return f"timestamp '{self.day()} {time}{fraction}'"

    def element(self, kind):
        """A value that is often null, or the same as an earlier one."""
        earlier = self.drawn.setdefault(kind, [])
        if not earlier or self.rng.random() < 0.5:
            # Spark's array functions want decimals of one type.
            earlier.append(
                self.fill("cast(@price as decimal(8,3))" if kind == "decimal" else f"@{kind}")
            )
            return earlier[-1]
        if self.rng.random() < 0.25:
            return f"if(false, {earlier[0]}, null)"
        return self.rng.choice(earlier)

    def array(self, kind):
        count = self.rng.choice([0, 1, 2, 3, 3, 4, 5, 20])
        if count == 0:
            return f"slice(array({self.element(kind)}), 1, 0)"
        return f"array({', '.join(self.element(kind) for _ in range(count))})"

    def map(self, kind):
        keys = self.rng.sample(["'a'", "'b'", "'c'", "''", "'ñ'"], self.rng.randint(1, 3))
        return f"map({', '.join(f'{key}, {self.element(kind)}' for key in keys)})"

    def rows(self, kind):
        """A table of x, of that kind, and of y, a double."""
        count = self.rng.choice([1, 2, 3, 5, 9])
        rows = [f"({self.element(kind)}, {self.element('measure')})" for _ in range(count)]
        return f"values {', '.join(rows)} as t(x, y)" + self.rng.choice([""] * 9 + [" where false"])


def draw_cases(seed, each, only):
    """Each template has its own generator, so that adding one changes no other's cases."""
    templates, lists = read_templates()
    for template in filter(re.compile(only).search, templates):
        rng = random.Random(f"{seed} {template}")
        for text in dict.fromkeys(Drawing(rng, lists).fill(template) for _ in range(each)):
            yield dict(zip(("expr", "from"), text.split(" FROM "), strict=False))
