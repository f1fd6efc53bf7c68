#!/bin/sh
# Writes the C that defines runtime_symbols (compiler/jit/quick.h), for the object files named.
set -eu

names=$(nm --defined-only --extern-only --format=just-symbols "$@" | grep '^udf_')
echo '#include "jit/quick.h"'
printf 'extern const char %s[];\n' $names
echo 'const CSymbol runtime_symbols[] = {'
for name in $names; do echo "  {\"$name\", $name},"; done
echo '  {0}};'
