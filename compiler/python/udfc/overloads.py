"""A function's signatures."""

from typing import Any, NamedTuple

from udfc import _native
from udfc.errors import ArgumentError

UDF, UDAF, UDTF = range(3)
MOST_LISTED_ARGUMENTS = 16


class Parameter(NamedTuple):
    name: str
    type: str
    is_const: bool
    is_variadic: bool
    has_default: bool


class Overload(NamedTuple):
    module: _native.Module
    position: int
    kind: int
    name: str
    signature: str
    documentation: str
    is_deterministic: bool
    keeps_state: bool
    parameters: list[Parameter]

    def counts(self) -> range:
        """The numbers of arguments that it takes, for an engine that needs each one listed."""
        fixed = [each for each in self.parameters if not each.is_variadic]
        most = len(fixed) if fixed == self.parameters else max(len(fixed), MOST_LISTED_ARGUMENTS)
        return range(sum(not each.has_default for each in fixed), most + 1)

    def parameter_at(self, index: int) -> Parameter | None:
        if index < len(self.parameters):
            return self.parameters[index]
        return self.parameters[-1] if self.parameters and self.parameters[-1].is_variadic else None

    def types(self) -> _native.Results | None:
        """An empty table of its parameters and then its result, unless those follow the caller."""
        try:
            return self.module.types(self.position)
        except ArgumentError:
            return None


def overloads_by_name(module: _native.Module) -> dict[str, list[Overload]]:
    found: dict[str, list[Overload]] = {}
    for position, (kind, name, signature, text, pure, stateful, given) in enumerate(
        module.overloads()
    ):
        parameters = [Parameter(a, b, *map(bool, flags)) for a, b, *flags in given]
        facts = (kind, name, signature, text, bool(pure), bool(stateful), parameters)
        found.setdefault(name, []).append(Overload(module, position, *facts))
    return found


def in_order(overloads: list[Overload], given: tuple[Any, ...], named: dict[str, Any]) -> list[Any]:
    """Puts named arguments after the others. Only the last parameters may be left out."""
    by_key = {name.lower(): value for name, value in named.items()}
    for overload in overloads:
        keys = [each.name.lower() for each in overload.parameters[len(given) :][: len(named)]]
        if sorted(keys) == sorted(by_key):
            return [*given, *(by_key[key] for key in keys)]
    signatures = "\n".join(each.signature for each in overloads)
    raise ArgumentError(f"{', '.join(named)} must name the next parameters of:\n{signatures}")
