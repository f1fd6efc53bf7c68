// Literals. Whatever bytes a spec's text holds, they reach C as data.
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "emit/emitter.h"

enum { BYTES_IN_A_LINE = 24 };

static const char *byte_array(Emitter *e, Bytes bytes) {
  const char *name = claim_global(e, "long_text");
  text_format(&e->data, "\nstatic const unsigned char %s[] = {", name);
  for (size_t i = 0; i < bytes.size; i++)
    text_format(&e->data, "%s%u,", i % BYTES_IN_A_LINE ? "" : "\n  ", (unsigned char)bytes.data[i]);
  text_put(&e->data, "0};\n");
  return FORMAT(e, "(const char *)%s", name);
}

static const char *quoted(Emitter *e, Bytes bytes) {
  static const char escaped[] = "\"\\\n\r\t";
  Text text = {.arena = e->arena};
  text_put(&text, "\"");
  for (size_t i = 0; i < bytes.size; i++) {
    unsigned char byte = (unsigned char)bytes.data[i];
    const char *special = byte ? strchr(escaped, byte) : NULL;
    if (special)
      text_format(&text, "\\%c", "\"\\nrt"[special - escaped]);
    else if (byte < ' ' || byte > '~')
      text_format(&text, "\\%03o", byte);
    else if (byte == '?' && i && bytes.data[i - 1] == '?')
      text_put(&text, "\\?");
    else
      text_append(&text, bytes.data + i, 1);
  }
  text_put(&text, "\"");
  return text_string(&text);
}

const char *c_string(Emitter *e, const char *text) {
  Bytes bytes = {text, strlen(text)};
  return bytes.size > LONGEST_STRING ? byte_array(e, bytes) : quoted(e, bytes);
}

static const char *integer_literal(Emitter *e, int64_t value) {
  if (value == INT64_MIN) return "INT64_MIN";
  return value == INT32_MIN ? "INT32_MIN" : FORMAT(e, "%" PRId64, value);
}

// The casts keep C from taking it for an unsigned number.
static const char *hex_literal(Emitter *e, int64_t value) {
  if (value < INT32_MIN || value > INT32_MAX)
    return FORMAT(e, "(int64_t)0x%" PRIx64, (uint64_t)value);
  return FORMAT(e, "%s0x%" PRIx32, value < 0 ? "(int32_t)" : "", (uint32_t)value);
}

// The fewest digits that read back exactly, and hex where libtcc might misread them.
static const char *floating_literal(Emitter *e, double value, bool is_float) {
  const char *suffix = is_float ? "f" : "";
  if (value != 0 && fabs(value) < (is_float ? FLT_MIN : DBL_MIN))
    return FORMAT(e, "%a%s", value, suffix);
  for (int digits = is_float ? FLT_DIG : DBL_DIG;; digits++) {
    const char *text = FORMAT(e, "%.*g", digits, value);
    if ((is_float ? strtof(text, NULL) : strtod(text, NULL)) == value)
      return FORMAT(e, "%s%s%s", text, strpbrk(text, ".e") ? "" : ".0", suffix);
  }
}

static const char *character_literal(Emitter *e, int64_t code) {
  if (code == '\n' || code == '\t') return code == '\n' ? "'\\n'" : "'\\t'";
  if (code < ' ' || code > '~') return integer_literal(e, code);
  return FORMAT(e, code == '\'' || code == '\\' ? "'\\%c'" : "'%c'", (char)code);
}

const char *c_literal(Emitter *e, const Type *type, const Literal *literal) {
  if (type->kind <= UDF_BOOLEAN) return literal->integer ? "true" : "false";
  if (type_is_floating(type)) return floating_literal(e, literal->real, type->kind == UDF_FLOAT);
  if (type->kind == UDF_DECIMAL)
    return FORMAT(e, "udf_decimal_from_words(%" PRIu64 "U, %s)", literal->decimal.low,
                  integer_literal(e, literal->decimal.high));
  if (literal->is_character) return character_literal(e, literal->integer);
  bool is_hex = literal->digits && strpbrk(literal->digits, "xX");
  if (!type_is_bytes(type)) return (is_hex ? hex_literal : integer_literal)(e, literal->integer);
  if (literal->bytes.size <= LONGEST_STRING)
    return FORMAT(e, "UDF_STR(%s)", quoted(e, literal->bytes));
  return FORMAT(e, "udf_str_of(%s, %zu)", byte_array(e, literal->bytes), literal->bytes.size);
}

const char *c_initialiser(Emitter *e, const Type *type, const Literal *literal) {
  Bytes bytes = literal->bytes;
  if (type->kind == UDF_DECIMAL)
    return FORMAT(e, "{%" PRIu64 "U, %s}", literal->decimal.low,
                  integer_literal(e, literal->decimal.high));
  if (!type_is_bytes(type)) return c_literal(e, type, literal);
  return FORMAT(e, "{{%s, %zu}, 0}", (bytes.size > LONGEST_STRING ? byte_array : quoted)(e, bytes),
                bytes.size);
}
