// Static data: the records of a literal array, or the entries of a literal map.
#include "emit/emitter.h"

static const char *initialiser(Emitter *e, const Term *cell);

// Fields that are null are left out, and so are zero.
static const char *record_initialiser(Emitter *e, const Type *container, Term *const *cells) {
  Text fields = {.arena = e->arena};
  for (size_t i = 0; i < container->fields.count; i++) {
    const char *member = member_name(e, container, i, false);
    if (!member) return initialiser(e, cells[i]);
    if (!cells[i]) continue;
    text_join(&fields, ", ", FORMAT(e, ".%s = %s", member, initialiser(e, cells[i])));
    if (type_field(container, i)->nullable)
      text_format(&fields, ", .%s = true", member_name(e, container, i, true));
  }
  if (fields.size) return FORMAT(e, "{%s}", text_string(&fields));
  return container->fields.count ? FORMAT(e, "{.%s = false}", member_name(e, container, 0, true))
                                 : "{0}";
}

static const char *array_initialiser(Emitter *e, const Term *table) {
  size_t width = table->type->fields.count;
  if (!table->cells.count) return "{NULL, 0, 0}";
  Strings records = {0};
  for (size_t at = 0; at < table->cells.count; at += width) {
    const char *record = record_initialiser(e, table->type, table->cells.items + at);
    PUSH(e->arena, records, record);
  }
  const char *c_type = record_type(e, table->type);
  const char *name = claim_global(e, FORMAT(e, "%s_items", e->module));
  Section before = enter_section(e, &e->data);
  put_blank(e);
  put_line(e, "static const %s %s[] = {", c_type, name);
  put_list(e, records);
  put_line(e, "};");
  leave_section(e, before);
  return FORMAT(e, "{(void *)%s, %zu, 0}", name, records.count);
}

static const char *initialiser(Emitter *e, const Term *cell) {
  if (cell->kind == TERM_LITERAL) return c_initialiser(e, cell->type, &cell->literal);
  return cell->type->kind == UDF_STRUCT ? record_initialiser(e, cell->type, cell->cells.items)
                                        : array_initialiser(e, cell);
}

const char *data_name(Emitter *e, const Term *table) {
  const char *name = pointer_get(&e->tables, table);
  if (name) return name;
  const char *value = array_initialiser(e, table);
  name = claim_global(e, FORMAT(e, "%s_table", e->module));
  pointer_set(e->arena, &e->tables, table, (void *)name);
  text_format(&e->data, "static const udf_array %s = %s;\n", name, value);
  return name;
}
