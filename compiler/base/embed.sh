#!/bin/sh
# Writes the C that defines the table of compiler/base/embedded.h, for the files named.
set -eu

echo '#include "base/embedded.h"'
n=0
for path; do
  n=$((n + 1))
  printf '__asm__(".pushsection .rodata; file_%d: .incbin \\"%s\\"; .byte 0; .popsection");\n' \
    $n "$path"
  printf 'extern const char file_%d[];\n' $n
done

echo 'const EmbeddedFile embedded_files[] = {'
n=0
for path; do
  n=$((n + 1))
  printf '  {"%s", "%s", file_%d, %d},\n' "$path" "${path##*/}" $n "$(wc -c < "$path")"
done
echo '};'
echo "const size_t embedded_file_count = $#;"
