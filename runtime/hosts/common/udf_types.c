// udf_types.c: lays out and names containers, and reads the types that SQL spells.
#include "udf_types.h"

#include <stdio.h>

#include "udf_ascii.h"
#include "udf_error.h"
#include "udf_memory.h"
#include "udf_string.h"

enum { WORD = 8, MOST_DIGITS = 38 };

static udf_str text_of(const char *string) { return udf_str_of(string, strlen(string)); }

// ---- The pool ----

struct udf_types_block {
  struct udf_types_block *next;
  size_t size;
  uint64_t contents[];
};

void *udf_types_allocate(udf_context *cx, udf_types *pool, size_t size) {
  struct udf_types_block *block = udf_allocate(cx, sizeof *block + size);
  if (!block) return NULL;
  *block = (struct udf_types_block){pool->blocks, sizeof *block + size};
  pool->blocks = block;
  return memset(block->contents, 0, size);
}

const char *udf_types_text(udf_context *cx, udf_types *pool, udf_str text) {
  char *copy = udf_types_allocate(cx, pool, text.size + 1);
  if (copy) udf_copy_bytes(copy, text.data, text.size);
  return copy;
}

void udf_types_drop(udf_context *cx, udf_types *pool) {
  while (pool->blocks) {
    struct udf_types_block *block = pool->blocks;
    pool->blocks = block->next;
    udf_release(cx, block, block->size);
  }
}

// ---- Scalars ----

static const udf_type *const scalars[UDF_ARRAY] = {[UDF_VOID] = &udf_type_void,
                                                   [UDF_BOOLEAN] = &udf_type_boolean,
                                                   [UDF_TINYINT] = &udf_type_tinyint,
                                                   [UDF_SMALLINT] = &udf_type_smallint,
                                                   [UDF_INT] = &udf_type_int,
                                                   [UDF_BIGINT] = &udf_type_bigint,
                                                   [UDF_FLOAT] = &udf_type_float,
                                                   [UDF_DOUBLE] = &udf_type_double,
                                                   [UDF_DATE] = &udf_type_date,
                                                   [UDF_STRING] = &udf_type_string,
                                                   [UDF_TIMESTAMP] = &udf_type_timestamp,
                                                   [UDF_BINARY] = &udf_type_binary};

const udf_type *udf_types_scalar(udf_context *cx, udf_types *pool, udf_kind kind, int precision,
                                 int scale) {
  if (kind != UDF_DECIMAL) return scalars[kind];
  char spelt[sizeof "decimal(-2147483648,-2147483648)"];
  (void)snprintf(spelt, sizeof spelt, "decimal(%d,%d)", precision, scale);
  if (precision < 1 || precision > MOST_DIGITS || scale < 0 || scale > precision) {
    udf_fail(cx, "there is no %s: a decimal has 1 to %d digits", spelt, MOST_DIGITS);
    return NULL;
  }
  const char *name = udf_types_text(cx, pool, text_of(spelt));
  udf_type *type = name ? udf_types_allocate(cx, pool, sizeof *type) : NULL;
  if (type)
    *type = (udf_type){UDF_DECIMAL,   name, sizeof(udf_decimal), true, .precision = precision,
                       .scale = scale};
  return type;
}

// ---- Containers ----

ptrdiff_t udf_field_named(const udf_type *type, const char *name) {
  ptrdiff_t found = -1;
  for (size_t i = 0; i < type->field_count; i++) {
    const char *other = type->fields[i].name;
    if (strcmp(other, name) == 0) return (ptrdiff_t)i;
    if (found < 0 && udf_equal_ignoring_case(text_of(other), text_of(name))) found = (ptrdiff_t)i;
  }
  return found;
}

static size_t rounded_up(size_t size, size_t unit) { return (size + unit - 1) / unit * unit; }

// The largest power of two that divides the size, which C's alignment never passes.
static size_t alignment_of(const udf_type *type) {
  size_t lowest_bit = type->size & (~type->size + 1);
  return lowest_bit < WORD ? lowest_bit : WORD;
}

// Adds the part's fields after those that the type has, and its bytes to the stride.
static void place_part(udf_type *type, udf_field *fields, udf_part part) {
  size_t offset = rounded_up(type->stride, alignment_of(part.type));
  type->stride = offset + part.type->size;
  type->plain &= part.type->plain;
  if (!part.spliced)
    fields[type->field_count++] =
        (udf_field){part.name, part.type, offset, part.nullable ? type->stride++ : 0};
  for (size_t i = 0; part.spliced && i < part.type->field_count; i++) {
    udf_field field = part.type->fields[i];
    field.offset += offset;
    if (field.flag_offset) field.flag_offset += offset;
    fields[type->field_count++] = field;
  }
}

static udf_status spell(udf_context *cx, const udf_type *type, udf_string *name) {
  static const char *const starts[] = {"array<", "map<", "struct<"};
  if (udf_string_append(cx, name, text_of(starts[type->kind - UDF_ARRAY]))) return UDF_ERROR;
  for (size_t i = 0; i < type->field_count; i++) {
    const udf_field *field = &type->fields[i];
    bool named = type->kind == UDF_STRUCT;
    const char *pieces[] = {i ? ", " : "", named ? field->name : "", named ? ": " : "",
                            field->type->name, field->flag_offset ? "?" : ""};
    for (size_t piece = 0; piece < sizeof pieces / sizeof *pieces; piece++)
      if (udf_string_append(cx, name, text_of(pieces[piece]))) return UDF_ERROR;
  }
  return udf_string_append(cx, name, UDF_STR(">"));
}

static udf_status name_container(udf_context *cx, udf_types *pool, udf_type *type,
                                 udf_field *fields) {
  for (size_t i = 0; i < type->field_count; i++) {
    const char *name = type->kind == UDF_STRUCT    ? fields[i].name
                       : i + 1 < type->field_count ? "key"
                                                   : "value";
    if (!(fields[i].name = udf_types_text(cx, pool, text_of(name)))) return UDF_ERROR;
  }
  udf_string name = {0};
  if (spell(cx, type, &name) == UDF_OK) type->name = udf_types_text(cx, pool, name.text);
  udf_string_drop(cx, &name);
  return type->name ? UDF_OK : UDF_ERROR;
}

const udf_type *udf_types_container(udf_context *cx, udf_types *pool, udf_kind kind,
                                    const udf_part *parts, size_t count) {
  size_t field_count = 0, alignment = 1;
  for (size_t i = 0; i < count; i++) {
    if (!parts[i].type) return NULL;
    field_count += parts[i].spliced ? parts[i].type->field_count : 1;
    if (alignment_of(parts[i].type) > alignment) alignment = alignment_of(parts[i].type);
  }
  udf_type *type = udf_types_allocate(cx, pool, sizeof *type + field_count * sizeof(udf_field));
  if (!type) return NULL;
  udf_field *fields = (udf_field *)(type + 1);
  *type = (udf_type){.kind = kind, .plain = kind == UDF_STRUCT, .fields = fields};
  for (size_t i = 0; i < count; i++) place_part(type, fields, parts[i]);
  type->stride = count ? rounded_up(type->stride, alignment) : 1;
  type->size = kind == UDF_STRUCT ? type->stride
               : kind == UDF_MAP  ? sizeof(udf_map)
                                  : sizeof(udf_array);
  return name_container(cx, pool, type, fields) ? NULL : type;
}

const udf_type *udf_types_array(udf_context *cx, udf_types *pool, const udf_type *element) {
  return udf_types_container(cx, pool, UDF_ARRAY, &(udf_part){.type = element, .nullable = true},
                             1);
}

const udf_type *udf_types_map(udf_context *cx, udf_types *pool, const udf_type *key,
                              const udf_type *value) {
  const udf_part parts[] = {{.type = key}, {.type = value, .nullable = true}};
  return udf_types_container(cx, pool, UDF_MAP, parts, 2);
}

// ---- Parsing ----

typedef struct parser {
  udf_context *cx;
  udf_types *pool;
  udf_str text;
  size_t at;
  int depth;
} parser;

// 0 at the end.
static char peek(parser *p) {
  while (p->at < p->text.size && (uint8_t)p->text.data[p->at] <= ' ') p->at++;
  return p->at < p->text.size ? p->text.data[p->at] : '\0';
}

static bool accept(parser *p, char mark) {
  if (peek(p) != mark) return false;
  p->at++;
  return true;
}

static void *expected(parser *p, const char *what) {
  udf_fail(p->cx, "cannot read the type '%.*s': expected %s at byte %lu", UDF_QUOTE(p->text), what,
           (unsigned long)p->at + 1);
  return NULL;
}

static bool is_in_word(char c) {
  return udf_ascii_is_letter(c) || udf_ascii_is_digit(c) || c == '_' || (uint8_t)c >= 0x80;
}

static udf_str take_word(parser *p) {
  peek(p);
  size_t start = p->at;
  while (p->at < p->text.size && is_in_word(p->text.data[p->at])) p->at++;
  return udf_str_of(p->at > start ? p->text.data + start : "", p->at - start);
}

// -1 if there is none.
static int take_number(parser *p) {
  udf_str word = take_word(p);
  int number = 0;
  for (size_t i = 0; i < word.size; i++) {
    if (!udf_ascii_is_digit(word.data[i]) || i == 9) return -1;
    number = 10 * number + (word.data[i] - '0');
  }
  return word.size ? number : -1;
}

// Between backticks, two stand for one.
static const char *take_name(parser *p) {
  if (!accept(p, '`')) {
    udf_str word = take_word(p);
    return word.size ? udf_types_text(p->cx, p->pool, word) : expected(p, "a field's name");
  }
  udf_string name = {0};
  for (bool failed = false; !failed && p->at < p->text.size; p->at++) {
    const char *c = p->text.data + p->at;
    if (*c == '`' && (++p->at == p->text.size || c[1] != '`')) {
      const char *copy = udf_types_text(p->cx, p->pool, name.text);
      udf_string_drop(p->cx, &name);
      return copy;
    }
    failed = udf_string_append(p->cx, &name, udf_str_of(c, 1));
  }
  udf_string_drop(p->cx, &name);
  return expected(p, "a closing backtick");
}

static const udf_type *take_type(parser *p);

static udf_status take_parts(parser *p, udf_string *parts) {
  do {
    udf_part part = {.name = take_name(p), .nullable = true};
    accept(p, ':');
    if (!part.name || !(part.type = take_type(p)) ||
        udf_string_append(p->cx, parts, udf_str_of((const char *)&part, sizeof part)))
      return UDF_ERROR;
  } while (accept(p, ','));
  return UDF_OK;
}

static const udf_type *take_fields(parser *p) {
  udf_string parts = {0};
  const udf_type *type = NULL;
  if (peek(p) == '>' || take_parts(p, &parts) == UDF_OK)
    type = udf_types_container(p->cx, p->pool, UDF_STRUCT, (const udf_part *)parts.text.data,
                               parts.text.size / sizeof(udf_part));
  udf_string_drop(p->cx, &parts);
  return type;
}

static const udf_type *take_inside(parser *p, udf_kind kind) {
  if (kind == UDF_STRUCT) return take_fields(p);
  const udf_type *first = take_type(p);
  if (!first || kind == UDF_ARRAY) return udf_types_array(p->cx, p->pool, first);
  return accept(p, ',') ? udf_types_map(p->cx, p->pool, first, take_type(p)) : expected(p, "`,`");
}

static const udf_type *take_container(parser *p, udf_kind kind) {
  if (!accept(p, '<')) return expected(p, "`<`");
  if (++p->depth > UDF_TYPE_DEPTH_LIMIT) return expected(p, "at most 100 levels");
  const udf_type *type = take_inside(p, kind);
  p->depth--;
  return !type || accept(p, '>') ? type : expected(p, "`>`");
}

// A string's length is passed over. A bare `decimal` is SQL's.
static const udf_type *take_scalar(parser *p, udf_kind kind) {
  int precision = 10, scale = 0;
  if ((kind == UDF_DECIMAL || kind == UDF_STRING) && accept(p, '(')) {
    precision = take_number(p);
    if (kind == UDF_DECIMAL && accept(p, ',')) scale = take_number(p);
    if (precision < 0 || scale < 0 || !accept(p, ')')) return expected(p, "digits and `)`");
  }
  return udf_types_scalar(p->cx, p->pool, kind, precision, scale);
}

static const udf_type *take_type(parser *p) {
  static const struct {
    const char *word;
    udf_kind kind;
  } words[] = {{"void", UDF_VOID},
               {"boolean", UDF_BOOLEAN},
               {"tinyint", UDF_TINYINT},
               {"byte", UDF_TINYINT},
               {"smallint", UDF_SMALLINT},
               {"short", UDF_SMALLINT},
               {"int", UDF_INT},
               {"integer", UDF_INT},
               {"bigint", UDF_BIGINT},
               {"long", UDF_BIGINT},
               {"float", UDF_FLOAT},
               {"real", UDF_FLOAT},
               {"double", UDF_DOUBLE},
               {"decimal", UDF_DECIMAL},
               {"numeric", UDF_DECIMAL},
               {"date", UDF_DATE},
               {"timestamp", UDF_TIMESTAMP},
               {"string", UDF_STRING},
               {"varchar", UDF_STRING},
               {"char", UDF_STRING},
               {"binary", UDF_BINARY},
               {"array", UDF_ARRAY},
               {"map", UDF_MAP},
               {"struct", UDF_STRUCT}};
  udf_str word = take_word(p);
  for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
    if (!udf_equal_ignoring_case(word, text_of(words[i].word))) continue;
    const udf_type *type =
        (words[i].kind < UDF_ARRAY ? take_scalar : take_container)(p, words[i].kind);
    accept(p, '?');
    return type;
  }
  p->at -= word.size;
  return expected(p, "a type");
}

static bool starts_with_a_field(parser p) {
  take_word(&p);
  char next = peek(&p);
  return next == ':' || next == '`' || is_in_word(next);
}

const udf_type *udf_types_parse(udf_context *cx, udf_types *pool, udf_str text) {
  parser p = {cx, pool, text, 0, 0};
  const udf_type *type = starts_with_a_field(p) ? take_fields(&p) : take_type(&p);
  return type && peek(&p) ? expected(&p, "the end") : type;
}
