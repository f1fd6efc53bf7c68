"""Finds the bodies in the sets' specs, and reads their signatures."""

import re
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROWS = 2048
GROUP_ROWS = 256

DECLARATION = re.compile(
    r"^-- inputs: (?P<inputs>.*)\n(?:--.*\n)*(?:ordered )?(?P<kind>udf|udaf|udtf) (?P<name>\w+)"
    r"\((?P<parameters>[^{=]*?)\)\s*->\s*(?P<result>[^{=]+)",
    re.MULTILINE,
)
TYPE = r"(array<)?(\w+)(?:\(\d+,\s*(\d+)\))?>?(\?)?"


@dataclass(frozen=True)
class Type:
    """For an array, `scalar` is the type of its elements."""

    spelling: str
    scalar: str
    is_array: bool
    scale: int
    nullable: bool


@dataclass(frozen=True)
class Body:
    spec: Path
    kind: str
    name: str
    inputs: list[str]
    parameters: list[Type]
    columns: dict[str, Type]  # A udf or udaf has one, named `result`.

    @property
    def result(self) -> Type:
        return self.columns["result"]


def parse_fields(text: str) -> dict[str, Type]:
    return {
        name: Type(spelling, scalar, bool(array), int(scale or 0), bool(nullable))
        for name, spelling, array, scalar, scale, nullable in re.findall(rf"(\w+): ({TYPE})", text)
    }


def read_bodies(spec: Path) -> list[Body]:
    text = spec.read_text()
    bodies = []
    for found in DECLARATION.finditer(text):
        result = found["result"] if found["kind"] == "udtf" else f"result: {found['result']}"
        inputs = [name.strip() for name in found["inputs"].split(",")]
        parameters = list(parse_fields(found["parameters"]).values())
        if len(inputs) != len(parameters):
            raise SystemExit(f"{spec}: {found['name']} needs one input for each parameter")
        columns = parse_fields(result)
        bodies.append(Body(spec, found["kind"], found["name"], inputs, parameters, columns))
    if len(bodies) != text.count("-- inputs:"):
        raise SystemExit(f"{spec}: an `-- inputs:` line has no plain udf, udaf or udtf below it")
    return bodies


def specs() -> list[Path]:
    return sorted(HERE.glob("sets/*/*.udf"))
