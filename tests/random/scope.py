"""What a piece of random code may use, and the pieces themselves."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from random import Random

import model
from model import BIGINT, BINARY, BOOLEAN, DATE, DECIMAL, DOUBLE, INT, SMALLINT, STRING, Type

SCALARS = [INT, STRING] * 4 + [BIGINT, BIGINT, BOOLEAN, DOUBLE, SMALLINT, DECIMAL, DATE, BINARY]
KEYS = [INT, STRING, STRING, BIGINT, model.struct_of(id=INT, tag=STRING), model.array_of(STRING)]


@dataclass(frozen=True)
class Code:
    """Source text, and a function of the variables that does the same in the model."""

    text: str
    run: Callable
    path: tuple = ()  # The variable, and its fields, that an expression lies within.

    def __str__(self):
        return self.text


@dataclass(frozen=True)
class Variable:
    type: Type
    mode: str = "let"  # Or "var", "const", or "lambda" for one that takes and gives `type`.


@dataclass
class Function:
    kind: str
    name: str
    parameters: dict
    result: Type | None  # For a table function, a struct of its columns.
    call: Callable = None  # From a dict of arguments, in which it leaves those that it changes.
    default: Code | None = None  # Of the last parameter.
    is_variadic: bool = False
    is_generic: bool = False  # In the first parameter.

    @property
    def changes_arguments(self):
        return any(parameter.mode == "var" for parameter in self.parameters.values())


@dataclass
class Program:
    """The functions so far. They share a few types, so that their values often meet."""

    random: Random
    types: list = field(default_factory=list)
    functions: list = field(default_factory=list)
    numbers: itertools.count = field(default_factory=itertools.count)
    steps_left: int = 0

    def name(self, stem):
        return f"{stem}{next(self.numbers)}"

    def step(self):
        self.steps_left -= 1
        if self.steps_left < 0:
            raise model.Unspecified

    def start_family(self):
        """Half of the families keep to strings and what holds them, since only those can alias."""
        self.functions, self.types = [], [INT, STRING]
        if self.random.random() < 0.5:
            for depth in (1, 2, 2):
                self.new_type(depth)
            return
        inner = self.random.choice([model.array_of(STRING), Type("map", (STRING, STRING))])
        outer = self.random.choice(
            [
                model.array_of(inner),
                Type("map", (STRING, inner)),
                model.struct_of(a=STRING, b=inner, c=inner),
            ]
        )
        self.types = [STRING, inner, outer]

    def new_type(self, depth):
        random = self.random
        kind = random.choice(["array", "array", "map", "struct", "struct", "scalar"])
        if depth == 0 or kind == "scalar":
            type_ = random.choice(SCALARS)
        elif kind == "struct":
            names = "abc"[: random.randint(1, 3)]
            type_ = model.struct_of(**{name: self.new_type(depth - 1) for name in names})
        else:
            key = (random.choice(KEYS),) if kind == "map" else ()
            type_ = Type(kind, (*key, self.new_type(depth - 1)))
        self.types.append(type_.or_null(random.random() < 0.2))
        return self.types[-1]


@dataclass(frozen=True)
class Scope:
    program: Program
    variables: dict = field(default_factory=dict)
    looped_over: tuple = ()  # Paths that must not change.
    in_loop: bool = False
    leave: Callable = None  # Makes a `return`.
    row: Type | None = None  # What `yield` takes.
    focus: str = (
        ""  # A variable to read and change often, so that its parts get in each other's way.
    )

    @property
    def random(self):
        return self.program.random

    def chance(self, probability):
        return self.random.random() < probability

    def plus(self, **variables):
        return replace(self, variables=self.variables | variables)

    def having(self, *modes):
        return {name: each for name, each in self.variables.items() if each.mode in modes}

    def favour(self, name):
        return 6 if name == self.focus else 1

    def constants(self):
        return replace(self, variables=self.having("const"))

    def any_type(self, wanted=lambda _: True):
        """Mostly that of a variable, so that there is something to share memory with."""
        near = [variable.type for variable in self.variables.values()]
        for types in [near] * self.chance(0.7) + [self.program.types, SCALARS]:
            if suitable := list(filter(wanted, types)):
                return self.random.choice(suitable)
        return None

    def pick(self, rules, *arguments):
        """Tries weighted rules until one applies."""
        while True:
            (rule,) = self.random.choices(list(rules), rules.values())
            if made := rule(self, *arguments):
                return made
