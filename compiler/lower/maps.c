// Finding and adding the entries of maps, which also hold a query's groups.
#include "lower/lowerer.h"

static const char *quick_finder(udf_kind key) {
  switch (key) {
  case UDF_INT:
  case UDF_DATE: return "udf_map_find_i32";
  case UDF_BIGINT:
  case UDF_TIMESTAMP: return "udf_map_find_i64";
  case UDF_STRING:
  case UDF_BINARY: return "udf_map_find_str";
  default: return NULL;
  }
}

Term *find_entry(Lowerer *l, Value map, Value key, Storage storage) {
  Term *entry = record_pointer(l, storage, map.type);
  Term *type = descriptor(l, map.type);
  Term *pointer = address(l, map.data);
  const char *finder = quick_finder(key.type->kind);
  Term *found = finder ? choice(l, key.present,
                                CALL(l, finder, type, pointer,
                                     type_is_bytes(key.type) ? view(l, key.data) : key.data),
                                CALL(l, "udf_map_find", type, pointer, word(l, "NULL")))
                       : CALL(l, "udf_map_find", type, pointer, pointer_to(l, key));
  set(l, address(l, entry), found);
  return entry;
}

void add_entry(Lowerer *l, Value map, Value key, Term *entry) {
  // A copy, so that the key itself can stay in a register.
  if (!type_is_container(key.type)) key = held(l, key);
  attempt_pointer(l, entry,
                  CALL(l, "udf_map_add", l->cx, descriptor(l, map.type), address(l, map.data),
                       pointer_to(l, key)));
}

Term *find_or_add_entry(Lowerer *l, Value map, Value key) {
  key = reusable(l, key);
  Term *entry = find_entry(l, map, key, STORAGE_WRITER);
  begin_block(l);
  add_entry(l, map, key, entry);
  end_if(l, negation(l, address(l, entry)));
  return entry;
}
