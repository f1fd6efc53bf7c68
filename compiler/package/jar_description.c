// jar_description.c: the module's table as 32-bit numbers and counted texts, for Description.java.
#include <string.h>

#include "package/jar.h"
#include "package/jar_bytecode.h"
#include "udf_call.h"

const char *jar_help(Arena *arena, const Overloads *function) {
  Text help = {.arena = arena};
  for (size_t i = 0; i < function->count; i++) {
    const char *own = function->items[i]->documentation;
    const char *next = i + 1 < function->count ? function->items[i + 1]->documentation : NULL;
    text_join(&help, "\n", function->items[i]->signature);
    // The instances of a generic function share one text.
    if (own && *own && !(next && strcmp(own, next) == 0)) text_join(&help, "\n", own);
  }
  return text_string(&help);
}

static void put_text(Text *out, const char *text) {
  put_u32(out, strlen(text));
  text_put(out, text);
}

static void put_type(Text *out, const udf_type *type) {
  put_u32(out, type->kind);
  put_text(out, type->name);
  put_u32(out, (size_t)type->precision);
  put_u32(out, (size_t)type->scale);
  put_u32(out, type->field_count);
  for (size_t i = 0; i < type->field_count; i++) {
    put_text(out, type->kind == UDF_STRUCT ? type->fields[i].name : "");
    put_type(out, type->fields[i].type);
  }
}

static void put_signature(Text *out, const udf_function *function, size_t index) {
  put_u32(out, index);
  put_text(out, function->signature);
  put_u32(out, function->deterministic && !udf_keeps_state(function));
  put_u32(out, udf_keeps_state(function));
  put_u32(out, function->ordered);
  put_u32(out, udf_required_count(function));
  put_u32(out, udf_is_variadic(function));
  put_u32(out, function->parameter_count);
  for (size_t i = 0; i < function->parameter_count; i++) {
    put_type(out, udf_argument_type(function, i));
    put_u32(out, udf_argument_is_nullable(function, i));
  }
  put_u32(out, function->finish != NULL);
  put_type(out, function->result);
}

Text jar_description(const Jar *jar) {
  Text out = {.arena = jar->arena};
  put_u32(&out, jar->offer.count);
  for (size_t i = 0; i < jar->offer.count; i++) {
    const Overloads *function = &jar->offer.items[i];
    size_t first = (size_t)(function->items - jar->package->module->functions);
    put_text(&out, function->name);
    put_u32(&out, function->items[0]->kind);
    put_text(&out, jar_help(jar->arena, function));
    put_u32(&out, function->count);
    for (size_t j = 0; j < function->count; j++) put_signature(&out, function->items[j], first + j);
  }
  return out;
}
