#!/bin/sh
# Writes the C that defines the table of compiler/jit/runtime_symbols.h, for the objects named.
set -eu

LC_ALL=C nm --defined-only --extern-only --print-file-name --portability "$@" | awk '
  BEGIN { print "#include \"jit/runtime_symbols.h\"" }
  $2 ~ /^udf_/ {
    sub(/.*\//, "", $1)
    sub(/o:$/, "c", $1)
    print "extern const char " $2 "[];"
    rows = rows sprintf("  {\"%s\", %s, \"%s\"},\n", $2, $2, $1)
  }
  END { print "const RuntimeSymbol runtime_symbols[] = {\n" rows "  {0}};" }'
