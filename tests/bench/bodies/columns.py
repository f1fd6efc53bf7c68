"""Draws a body's inputs, and writes them for the runners."""

import json
import random
import runpy
import struct
from datetime import date, datetime, timedelta
from functools import cache
from pathlib import Path

from catalogue import HERE, ROWS, Body, Type

EPOCH = datetime(1970, 1, 1)


@cache
def input_functions(folder: Path) -> dict:
    files = [HERE / "inputs.py", *folder.glob("inputs.py")]
    return {name: value for file in files for name, value in runpy.run_path(str(file)).items()}


@cache
def draw_column(folder: Path, name: str, position: int) -> list:
    if name.isdigit():
        return [int(name)] * ROWS
    rng = random.Random(f"{name} {position}")
    return [input_functions(folder)[name](rng) for _ in range(ROWS)]


def draw(body: Body) -> list[list]:
    return [draw_column(body.spec.parent, name, i) for i, name in enumerate(body.inputs)]


def pack(value, type_: Type) -> bytes:
    """A number is eight bytes, and text or an array follows its size."""
    match value:
        case list():
            return pack_whole(len(value)) + b"".join(pack(item, type_) for item in value)
        case str():
            return pack_whole(len(value.encode())) + value.encode()
        case datetime():
            return pack_whole((value - EPOCH) // timedelta(microseconds=1))
        case date():
            return pack_whole((value - EPOCH.date()).days)
    if type_.scalar == "double":
        return struct.pack("=d", value)
    return pack_whole(int(value * 10**type_.scale))


def pack_whole(number: int) -> bytes:
    return struct.pack("=q", number)


def write_packed(body: Body, folder: Path) -> None:
    columns = zip(draw(body), body.parameters, strict=True)
    packed = b"".join(pack(value, type_) for column, type_ in columns for value in column)
    (folder / f"{body.name}.inputs").write_bytes(packed)


def write_json(column: list, path: Path) -> None:
    path.write_text(json.dumps(column, default=str, ensure_ascii=False))
