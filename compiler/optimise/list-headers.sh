#!/bin/sh
# Writes the C that defines `declarations` of operations.h, for the headers named.
# A declaration starts at the margin, where no call or comment does; its name may be on line two.
set -eu

echo '#include "optimise/operations.h"'
echo 'const Declaration declarations[] = {'
awk '
  FNR == 1 { header = FILENAME; sub(/.*\//, "", header); continues = 0 }
  {
    head = $0
    sub(/[{].*/, "", head)
    if ((/^[A-Za-z]/ || continues) && match(head, /(^|[ *])udf_[a-z0-9_]+[(]/)) {
      symbol = substr(head, RSTART, RLENGTH - 1)
      sub(/^[ *]/, "", symbol)
      if (!seen[symbol]++) printf "  {\"%s\", \"%s\"},\n", symbol, header
    }
    continues = /^[A-Za-z]/ && /[a-z*]$/
  }' "$@" | LC_ALL=C sort
echo '};'
echo 'const size_t declaration_count = sizeof declarations / sizeof *declarations;'
