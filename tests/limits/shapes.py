"""Specs that grow in one direction each, as functions of their size."""


def lines(count, line):
    return "\n".join(line.replace("#", str(i)).replace("@", str(i + 1)) for i in range(count))


def listing(count, item, between=", "):
    return lines(count, item).replace("\n", between)


def function(body):
    return f"udf f(x: int, s: string, n: int?) -> string {{\n{body}\nreturn s;\n}}"


def nested(count, opening, middle, closing):
    return f"{lines(count, opening)} {middle} {closing * count}"


LONG = {
    "functions": lambda n: lines(n, "udf f#(x: int) -> int = x + #;"),
    "overloaded generics": lambda n: lines(
        n, "udf f#(x: array<struct<a#: int>>) -> int = size(reverse(x));"
    ),
    "calls": lambda n: lines(n, "udf f#(x: int) -> int = f@(x);") + f"udf f{n}(x: int) -> int = x;",
    "constants": lambda n: lines(n, "const c# = array(#);\nudf f#() -> int = c#[0];"),
    "variables": lambda n: function(lines(n, "var v# = x + #; v# += v#;")),
    "borrowers": lambda n: function("let v0 = s;" + lines(n, "let v@ = substr(v#, 2);")),
    "narrowings": lambda n: function(lines(n, "var v# = n; if v# is null { return s; } v# += 1;")),
    "branches": lambda n: function(lines(n, "if x = # { return 'a#'; }")),
    "else ifs": lambda n: function(listing(n, "if x = # { return 'a#'; }", " else ")),
    "loops": lambda n: function("var t = 0;" + lines(n, "for i in 0..x { t += i; }")),
    "lambdas": lambda n: function(lines(n, "assert exists(array(x), e -> e = #);")),
    "comments": lambda n: function(lines(n, "-- Why #.\nassert x != #;")),
    "yields": lambda n: f"udtf f(x: int) -> (y: int) {{ {lines(n, 'yield x + #;')} }}",
    "cases": lambda n: f"udf f(x: int) -> int? = case x {lines(n, 'when # then @')} end;",
    "in list": lambda n: f"udf f(x: int) -> boolean = x in ({listing(n, '#')});",
    "array": lambda n: f"udf f(x: int) -> int = array({listing(n, '#')})[x];",
    "map": lambda n: f"""udf f(x: int) -> string? = map({listing(n, "#, 'a#'")})[x];""",
    "string": lambda n: f"udf f() -> string = '{'é text ' * 20 * n}';",
    "one line": lambda n: listing(n, "udf f#(x: int) -> int = x + #;", " "),
    "arguments": lambda n: function(f"let v = concat_ws(',', {listing(n // 8, 's')});"),
    "parameters": lambda n: (
        f"udf g({listing(n // 8, 'a#: int?')}) -> int? = a0;"
        + function(f"let v = g({listing(n // 8, 'n')});")
    ),
    "fields": lambda n: function(f"let v = struct({listing(n // 8, 'x as a#')}); assert v = v;"),
    "operands": lambda n: function(
        f"assert {listing(n // 16, 'n + # > 0', ' and ')}; let v = {listing(n // 16, 'n', ' + ')};"
    ),
    "mistakes": lambda n: function(lines(n, "let value# = valeu#;")),
}

DEEP = {
    "loops that narrow": lambda n: function(
        nested(n, "var v#: int? = 1; while x > # {", lines(n, "v# = n;"), "}")
    ),
    "loops that forget": lambda n: function(
        lines(n, "var v#: int? = 1; while x > # { v# = n;") + "}" * n
    ),
    "lambdas": lambda n: function(f"assert {nested(n, 'exists(array(x), e# ->', 'true', ')')};"),
    "folds": lambda n: function(
        f"let v = {nested(n, 'aggregate(array(1L), 0, (a#, e#) -> e# +', 'x', ')')};"
    ),
    "betweens": lambda n: function(
        f"assert {nested(n, '(', 'n > 0', ' between true and n > 1)')};"
    ),
    "nullifs": lambda n: function(f"let v = {nested(n, 'nullif(', 'n', ', x)')};"),
    "calls": lambda n: function(f"let v = {nested(n, 'abs(', 'n', ')')};"),
    "choices": lambda n: function(f"let v: bigint? = {nested(n, 'if(x = #, 1,', 'n', ')')};"),
    "indexes": lambda n: function(f"let a = array(1); let v = {nested(n, 'a[', 'n', ']')};"),
    "constants": lambda n: (
        lines(n, "const c# = c@ + c@;") + f"const c{n} = 0; udf f() -> int = c0;"
    ),
    "defaults": lambda n: (
        lines(n, "udf f#(x: int = f@() + f@()) -> int = x;") + f"udf f{n}() -> int = 0;"
    ),
    "aliases": lambda n: (
        lines(n, "type t# = struct<a: t@, b: t@>;") + f"type t{n} = int; udf f(x: t0) -> int = 0;"
    ),
    "generic aliases": lambda n: (
        lines(n, "type t#<T> = t@<t@<T>>;") + f"type t{n}<T> = T; udf f(x: t0<int>) -> int = 0;"
    ),
    "table functions": lambda n: (
        lines(n, "udtf f#() -> (y: int) { for a in f@() { for b in f@() { yield b; } } }")
        + f"udtf f{n}() -> (y: int) {{ yield 1; }}"
    ),
    "packs": lambda n: (
        lines(n, "fn f#(a: any...) -> int = f@(a, a);")
        + f"fn f{n}(a: any...) -> int = 0; udf g() -> int = f0(1);"
    ),
    "unrolled loops": lambda n: (
        f"fn g(a: any...) {{ {nested(n, 'for e# in a {', '', '}')} }}" + function("g(1, 2);")
    ),
}
