#include "udf_spare.h"

static void drop_spare(udf_context *cx, udf_spare *spare) {
  if (spare->type) udf_drop(cx, spare->type, &spare->value);
  spare->type = NULL;
}

void udf_keep_or_drop(udf_context *cx, udf_spare *spare, const udf_type *type, void *value) {
  // A map starts with the array of its entries, which its index is in proportion to.
  bool is_kept = type->kind == UDF_STRING ? ((udf_string *)value)->capacity <= UDF_SPARE_BYTES
                                          : udf_array_is_worth_keeping(cx, type, value);
  if (!is_kept) {
    udf_drop(cx, type, value);
    return;
  }
  drop_spare(cx, spare);
  spare->type = type;
  if (type->kind == UDF_MAP)
    spare->value.map = *(udf_map *)value;
  else
    memcpy(&spare->value, value, type->size);
}

void udf_spares_drop(udf_context *cx) {
  for (size_t place = 0; place < UDF_SPARE_PLACES; place++) drop_spare(cx, &cx->spares[place]);
}
