"""Builds and runs a topic's runner, which holds both the emitted C and the plain C."""

from pathlib import Path

from building import build_runner
from catalogue import GROUP_ROWS, HERE, ROWS, Body, Type
from outcome import Outcome, parse_answers, run

# A scalar's name in runner.h, and its types in plain and in emitted C.
SCALARS = {
    "boolean": ("boolean", "bool", "bool"),
    "int": ("int", "int32_t", "int32_t"),
    "date": ("int", "int32_t", "int32_t"),
    "bigint": ("long", "int64_t", "int64_t"),
    "timestamp": ("long", "int64_t", "int64_t"),
    "decimal": ("long", "int64_t", "udf_decimal"),
    "double": ("double", "double", "double"),
    "string": ("text", "Text", "udf_str"),
}


def word(type_: Type) -> str:
    return SCALARS[type_.scalar][0] + "s" * type_.is_array


def plain_type(type_: Type) -> str:
    return word(type_).title() if type_.is_array else SCALARS[type_.scalar][1]


def emitted_type(type_: Type) -> str:
    return "udf_array" if type_.is_array else SCALARS[type_.scalar][2]


def is_shared(type_: Type) -> bool:
    return plain_type(type_) == emitted_type(type_)


def show_emitted(value: str, type_: Type) -> str:
    return f"show_{word(type_)}({value if is_shared(type_) else f'to_{word(type_)}({value})'});"


def room(result: Type) -> dict[str, str]:
    """The further parameters of a plain function, each with its argument."""
    wanted = [
        (result.is_array, f"{SCALARS[result.scalar][1]} *items", "item_room"),
        (result.scalar == "string", "char *out", "text_room"),
        (result.nullable, "bool *is_null", "&is_null"),
    ]
    return {parameter: argument for needed, parameter, argument in wanted if needed}


def call(function: str, *arguments: str) -> str:
    return f"{function}({', '.join(arguments)})"


def prototypes(body: Body) -> str:
    name, parameters = body.name, [plain_type(type_) for type_ in body.parameters]
    if body.kind == "udtf":
        emit = call("void (*emit)", *map(plain_type, body.columns.values()))
        return f"void {call(name, *parameters, emit)};\n"
    result, more = plain_type(body.result), room(body.result)
    if body.kind == "udf":
        return f"{result} {call(name, *parameters, *more)};\n"
    state = f"struct {name} *"
    return f"""{state}{name}_start(void);
void {call(f"{name}_add", state, *parameters)};
{result} {call(f"{name}_finish", state, *more)};
"""


EACH_ROW = f"for (int row = 0; row < {ROWS}; row++)"
EACH_GROUP = f"for (int first = 0; first < {ROWS}; first += {GROUP_ROWS})"
EACH_ROW_OF_GROUP = f"for (int row = first; row < first + {GROUP_ROWS}; row++)"


def loader(body: Body) -> str:
    declarations, loops = "", ""
    for i, type_ in enumerate(body.parameters):
        plain, lent = f"{body.name}_plain_{i}", f"{body.name}_lent_{i}"
        declarations += f"static {plain_type(type_)} {plain}[{ROWS}];\n"
        declarations += f"static {emitted_type(type_)} {lent}[{ROWS}];\n"
        lend = "" if is_shared(type_) else f"lend_{word(type_)}"
        loops += f"  {EACH_ROW} {lent}[row] = {lend}({plain}[row] = read_{word(type_)}());\n"
    return f"{declarations}static void {body.name}_load(void) {{\n{loops}}}\n"


def plain_pass(body: Body) -> str:
    name = body.name
    arguments = [f"{name}_plain_{i}[row]" for i in range(len(body.parameters))]
    head = f"static void {name}_in_c(void) {{"
    if body.kind == "udtf":
        columns = [f"{plain_type(type_)} {column}" for column, type_ in body.columns.items()]
        shows = " ".join(f"show_{word(type_)}({column});" for column, type_ in body.columns.items())
        return f"""static void {call(f"{name}_emit", *columns)} {{
  if (showing) {{ {shows} end_answer(); }}
}}
{head} {EACH_ROW} {call(name, *arguments, f"{name}_emit")}; }}
"""
    loop, function = f"{EACH_ROW} {{", name
    if body.kind == "udaf":
        loop = f"""{EACH_GROUP} {{
    struct {name} *state = {name}_start();
    {EACH_ROW_OF_GROUP} {call(f"{name}_add", "state", *arguments)};"""
        function, arguments = f"{name}_finish", ["state"]
    return f"""{head}
  {loop}
    bool is_null = false;
    {plain_type(body.result)} result = {call(function, *arguments, *room(body.result).values())};
    if (!showing) continue;
    if (is_null) show_null(); else show_{word(body.result)}(result);
    end_answer();
  }}
}}
"""


def emitted_pass(body: Body) -> str:
    name = f"{body.spec.stem}_{body.name}"
    arguments = [
        f"{'&' * type_.is_array}{body.name}_lent_{i}[row]"
        for i, type_ in enumerate(body.parameters)
    ]
    head = f"static void {body.name}_in_udfc(void) {{"
    if body.kind == "udtf":
        shows = " ".join(show_emitted(f"frame.{n}", type_) for n, type_ in body.columns.items())
        return f"""{head}
  static {name}_frame frame;
  {EACH_ROW} {{
    {call(f"{name}_open", "&frame", *arguments)};
    for (bool has_row; check({name}_next(&context, &frame, &has_row)), has_row;)
      if (showing) {{ {shows} end_answer(); }}
  }}
}}
"""
    results = ["&result"] + ["&has_result"] * body.result.nullable
    if body.kind == "udaf":
        loop = f"""{EACH_GROUP} {{
    {name}_state state = {{0}};
    check({name}_init(&context, &state));
    {EACH_ROW_OF_GROUP} check({call(f"{name}_iterate", "&context", "&state", *arguments)});
    check({call(f"{name}_terminate", "&context", "&state", *results)});
    {name}_free(&context, &state);"""
    else:
        loop = f"{EACH_ROW} {{\n    check({call(name, '&context', *arguments, *results)});"
    is_text = emitted_type(body.result) == "udf_str"
    return f"""{head}
  static {"udf_string" if is_text else emitted_type(body.result)} result;
  bool has_result = true;
  {loop}
    if (!showing) continue;
    if (!has_result) show_null(); else {show_emitted("result" + ".text" * is_text, body.result)}
    end_answer();
  }}
}}
"""


def glue(bodies: list[Body]) -> str:
    headers = ["runner.h", "prototypes.h", f"emitted/{bodies[0].spec.stem}.h"]
    names = [body.name for body in bodies]
    entries = "".join(f'  {{"{n}", {n}_load, {n}_in_udfc, {n}_in_c}},\n' for n in names)
    return "\n".join(
        [
            *(f'#include "{header}"' for header in headers),
            *(loader(body) + emitted_pass(body) + plain_pass(body) for body in bodies),
            f"const int row_count = {ROWS};\nconst Body bodies[] = {{\n{entries}  {{0}}}};\n",
        ]
    )


def build(udfc: Path, bodies: list[Body], folder: Path, objects: Path) -> None:
    spec = bodies[0].spec
    (folder / "prototypes.h").write_text('#include "plain.h"\n' + "".join(map(prototypes, bodies)))
    (folder / "glue.c").write_text(glue(bodies))
    # Including the plain C after the prototypes checks it against them.
    (folder / "plain.c").write_text(
        f'#include "prototypes.h"\n#include "{spec.with_suffix(".c")}"\n'
    )
    sources = [folder / "plain.c", folder / "glue.c", HERE / "runner.c"]
    build_runner(udfc, spec, sources, folder, objects)


def race(body: Body, folder: Path) -> dict[str, Outcome]:
    times = run("./runner", body.name, cwd=folder).stdout.split()
    return {
        tier: Outcome(
            float(time), parse_answers(run("./runner", body.name, side, cwd=folder).stdout)
        )
        for tier, side, time in zip(("cc", "C"), ("udfc", "c"), times, strict=True)
    }
