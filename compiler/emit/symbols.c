// Declaring the C functions that generated code calls.
#include <string.h>

#include "emit/emitter.h"
#include "lower/lower.h"
#include "optimise/operations.h"

void include(Emitter *e, const char *header) {
  EACH (known, e->includes)
    if (strcmp(*known, header) == 0) return;
  PUSH(e->arena, e->includes, header);
}

static void add_parameter(Emitter *e, Text *list, const Variable *parameter, const Type *pattern) {
  const Type *type = parameter->type;
  bool is_changed = parameter->kind == VARIABLE_VAR_PARAMETER;
  bool is_described = extern_describes(pattern, is_changed);
  if (is_described)
    text_join(list, ", ",
              is_changed ? "const udf_type *, void *" : "const udf_type *, const void *");
  else if (is_changed)
    text_join(list, ", ", FORMAT(e, "%s *", stored_type(e, type)));
  else
    text_join(list, ", ",
              type_is_container(type) ? FORMAT(e, "const %s *", stored_type(e, type))
                                      : borrowed_type(e, type));
  if (is_described ? is_changed && pattern->nullable : type->nullable)
    text_join(list, ", ", is_changed ? "bool *" : "bool");
  if (pattern->is_generic && !is_described) text_join(list, ", ", "int32_t, int32_t");
}

static void put_extern(Emitter *e, const char *symbol, const Instance *instance) {
  const Type *pattern = LAST(instance->patterns);
  bool returns_status = extern_returns_status(instance);
  const char *result =
      !pattern ? "void" : (instance->slice ? borrowed_type : stored_type)(e, instance->result);
  Text list = {.arena = e->arena};
  if (returns_status) text_put(&list, "udf_context *");
  for (size_t i = 0; i < instance->parameters.count; i++)
    add_parameter(e, &list, instance->parameters.items[i], instance->patterns.items[i]);
  if (returns_status && pattern)
    text_join(&list, ", ",
              extern_describes(pattern, true) ? "const udf_type *, void *"
                                              : FORMAT(e, "%s *", result));
  if (pattern && pattern->nullable) text_join(&list, ", ", "bool *");
  Section before = enter_section(e, &e->prototypes);
  put_line(e, "%s %s(%s);", returns_status ? "udf_status" : result, symbol,
           list.size ? text_string(&list) : "void");
  leave_section(e, before);
}

void declare_symbol(Emitter *e, const char *symbol, const Instance *extern_instance) {
  if (table_get(&e->symbols, symbol)) return;
  table_set(e->arena, &e->symbols, symbol, e);
  if (!extern_instance ||
      (instance_is_library(extern_instance) && strncmp(symbol, "udf_", 4) == 0)) {
    include(e, operation_header(symbol));
    return;
  }
  PUSH(e->arena, e->externs, symbol);
  put_extern(e, symbol, extern_instance);
}
