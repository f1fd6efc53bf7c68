"""Builds and runs the plain Java of a set."""

import hashlib
from pathlib import Path

from catalogue import GROUP_ROWS, HERE, ROWS, Body, Type
from outcome import Outcome, parse_answers, run

SCALARS = {
    "boolean": "boolean",
    "int": "int",
    "bigint": "long",
    "double": "double",
    "string": "String",
    "date": "java.time.LocalDate",
    "timestamp": "java.time.LocalDateTime",
    "decimal": "java.math.BigDecimal",
}


def pascal_case(name: str) -> str:
    return "".join(part.capitalize() for part in name.split("_"))


def java_type(type_: Type) -> str:
    return SCALARS[type_.scalar] + "[]" * type_.is_array


def one_pass(body: Body) -> str:
    topic, name = pascal_case(body.spec.stem), pascal_case(body.name)
    arguments = ", ".join(f"column{i}[row]" for i in range(len(body.parameters)))
    method = f"{topic}.{name[0].lower()}{name[1:]}"
    if body.kind == "udaf":
        return f"""for (int first = 0; first < {ROWS}; first += {GROUP_ROWS}) {{
        var state = new {topic}.{name}();
        for (int row = first; row < first + {GROUP_ROWS}; row++) state.add({arguments});
        out.keep(state.finish());
      }}"""
    call = (
        f"out.keep({method}({arguments}))" if body.kind == "udf" else f"{method}({arguments}, out)"
    )
    return f"for (int row = 0; row < {ROWS}; row++) {call};"


def case(body: Body) -> str:
    columns = "".join(
        f"      var column{i} = in.column({java_type(type_)}[].class, {ROWS}, {type_.scale});\n"
        for i, type_ in enumerate(body.parameters)
    )
    label = f"{body.spec.stem}/{body.name}"
    return f'    case "{label}": {{\n{columns}      return out -> {{ {one_pass(body)} }};\n    }}\n'


def build(bodies: list[Body], folder: Path) -> Path:
    """Takes all of a set's bodies, and gives the folder of their classes."""
    glue = folder / "Glue.java"
    glue.write_text(f"""class Glue {{
  static java.util.function.Consumer<Rows> pass(String body, Inputs in) {{
    switch (body) {{
{"".join(map(case, bodies))}    default: throw new IllegalArgumentException(body);
    }}
  }}
}}
""")
    sources = [glue, *sorted(HERE.glob("*.java")), *sorted(bodies[0].spec.parent.glob("*.java"))]
    digest = hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()
    classes = folder / f"classes-{digest[:16]}"
    if not (classes / "Glue.class").exists():
        run("javac", "-encoding", "UTF-8", "-d", classes, *sources)
    return classes


def race(bodies: list[Body], folder: Path, classes: Path) -> dict[str, Outcome]:
    """-Xbatch waits for the JIT, so that warming does not depend on how busy the machine is."""
    labels = [f"{body.spec.stem}/{body.name}" for body in bodies]
    java = ["java", "-Xbatch", "-XX:+UseSerialGC", "-cp", classes]
    times = run(*java, "Runner", *labels, cwd=folder).stdout.split()
    return {
        body.name: Outcome(
            float(t) / ROWS, parse_answers((folder / f"{label}.answers").read_text())
        )
        for body, label, t in zip(bodies, labels, times, strict=True)
    }
