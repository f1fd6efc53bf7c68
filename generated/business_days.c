// business_days.c: written by udfc from business_days.udf. Do not edit.
#include "business_days.h"

#include "udf.h"
#include "udf_calendar.h"
#include "udf_checked.h"
#include "udf_datetime.h"
#include "udf_error.h"
#include "udf_hashing.h"
#include "udf_map.h"
#include "udf_value.h"

static const udf_field business_days_array_date_type_fields[] = {
  {"value", &udf_type_date, 0, 0},
};

const udf_type business_days_array_date_type = {
  .kind = UDF_ARRAY,
  .name = "array<date>",
  .size = sizeof(udf_array),
  .stride = sizeof(int32_t),
  .field_count = 1,
  .fields = business_days_array_date_type_fields,
};

// fn has_element(xs: array<date>, x: date) -> boolean
static bool std_has_element_array_date(const udf_array *xs, int32_t x) {
  const int32_t *items = xs->items;
  int64_t size = (int64_t)xs->size;
  for (int64_t at = 0; at < size; at++) {
    int32_t each = items[at];
    if (each == x) return true;
  }
  return false;
}

// struct<element: date>
typedef struct business_days_element {
  int32_t element;
} business_days_element;

// A record of map<struct<element: date>, boolean>
typedef struct business_days_element_to_boolean {
  business_days_element key;
  bool value;
} business_days_element_to_boolean;

static const udf_field business_days_element_type_fields[] = {
  {"element", &udf_type_date, offsetof(business_days_element, element), 0},
};

static const udf_type business_days_element_type = {
  .kind = UDF_STRUCT,
  .name = "struct<element: date>",
  .size = sizeof(business_days_element),
  .plain = true,
  .stride = sizeof(business_days_element),
  .field_count = 1,
  .fields = business_days_element_type_fields,
};

static const udf_field business_days_map_element_boolean_type_fields[] = {
  {"key", &business_days_element_type, offsetof(business_days_element_to_boolean, key), 0},
  {"value", &udf_type_boolean, offsetof(business_days_element_to_boolean, value), 0},
};

static const udf_type business_days_map_element_boolean_type = {
  .kind = UDF_MAP,
  .name = "map<struct<element: date>, boolean>",
  .size = sizeof(udf_map),
  .stride = sizeof(business_days_element_to_boolean),
  .field_count = 2,
  .fields = business_days_map_element_boolean_type_fields,
};

// udf array_distinct(xs: array<date>) -> array<date>
static udf_status std_array_distinct_array_date(udf_context *cx, const udf_array *xs,
                                                udf_array *result) {
  udf_status status = UDF_OK;
  udf_array kept = {0};
  udf_map seen = {0};
  // Reuses the caller's buffer.
  udf_array_swap(&kept, result);
  kept.size = 0;
  if ((int32_t)xs->size <= 16) {
    const int32_t *items = xs->items;
    int64_t size = (int64_t)xs->size;
    for (int64_t at = 0; at < size; at++) {
      int32_t x = items[at];
      if (!std_has_element_array_date(&kept, x)) {
        if (udf_array_push(cx, &business_days_array_date_type, &kept)) goto failed;
        UDF_ITEMS(int32_t, kept)[kept.size - 1] = x;
      }
    }
    udf_array_swap(result, &kept);
    goto done;
  }
  udf_map_clear(&seen);
  const int32_t *items = xs->items;
  int64_t size = (int64_t)xs->size;
  for (int64_t at = 0; at < size; at++) {
    int32_t x = items[at];
    business_days_element built = {0};
    built.element = x;
    uint64_t hash = seen.seed;
    hash = udf_hash_word((uint64_t)built.element, hash);
    udf_probe t1 = udf_probe_start(&seen, udf_map_tag(hash));
    business_days_element_to_boolean *entry = NULL;
    for (;;) {
      entry = udf_probe_next(&seen, sizeof *entry, &t1);
      if (!entry) break;
      if (entry->key.element != built.element) continue;
      break;
    }
    if (!entry) {
      entry = udf_map_add(cx, &business_days_map_element_boolean_type, &seen, &built);
      if (!entry) goto failed;
    }
    entry->value = true;
    if ((int32_t)udf_map_size(&seen) > (int32_t)kept.size) {
      if (udf_array_push(cx, &business_days_array_date_type, &kept)) goto failed;
      UDF_ITEMS(int32_t, kept)[kept.size - 1] = x;
    }
  }
  udf_array_swap(result, &kept);
done:
  udf_array_drop(cx, &business_days_array_date_type, &kept);
  udf_drop(cx, &business_days_map_element_boolean_type, &seen);
  return status;

failed:
  status = UDF_ERROR;
  goto done;
}

// fn is_weekday(day: date) -> boolean
static bool business_days_is_weekday(int32_t day) {
  return udf_weekday(udf_same_days(day)) < 5;
}

static udf_status business_days_business_days_lambda(udf_context *cx, const void *const *captured,
                                                     int32_t day, bool *result, bool *has_result) {
  (void)cx;
  const int32_t *start = *captured;
  const int32_t *stop = captured[1];
  *result = day >= *start && day < *stop && business_days_is_weekday(day);
  *has_result = true;
  return UDF_OK;
}

// udf filter(xs: array<date>, keep: boolean?) -> array<date>
static udf_status std_filter_array_date(udf_context *cx, const udf_array *xs,
                                        const udf_closure *keep, udf_array *result) {
  result->size = 0;
  const int32_t *items = xs->items;
  int64_t size = (int64_t)xs->size;
  for (int64_t at = 0; at < size; at++) {
    if (udf_poll(cx)) return UDF_ERROR;
    int32_t x = items[at];
    bool t1 = false;
    bool has_t1 = false;
    if (((udf_status (*)(udf_context *, const void *const *, int32_t, bool *,
                         bool *))udf_code_of(keep))(cx, udf_captured(keep), x, &t1, &has_t1))
      return UDF_ERROR;
    if (has_t1 && t1) {
      if (udf_array_push(cx, &business_days_array_date_type, result)) return UDF_ERROR;
      UDF_ITEMS(int32_t, *result)[result->size - 1] = x;
    }
  }
  return UDF_OK;
}

// fn weekdays_before(day: date) -> bigint
// The weekdays from some Monday up to `day`.
static udf_status business_days_weekdays_before(udf_context *cx, int32_t day, int64_t *result) {
  int32_t days = 0;
  if (udf_sub_i32(cx, udf_same_days(day), udf_same_days(11323), &days)) goto failed_at_7;
  int32_t difference = 0;
  if (udf_sub_i32(cx, days, udf_weekday(udf_same_days(day)), &difference)) goto failed_at_8;
  int64_t product = 0;
  if (udf_mul_i64(cx, (int64_t)difference / 7, 5, &product)) goto failed_at_8;
  int32_t least = udf_weekday(udf_same_days(day));
  if (5 < least) least = 5;
  if (udf_add_i64(cx, product, least, result)) goto failed_at_8;
  return UDF_OK;

failed_at_7:
  return udf_failed_at(cx, "weekdays_before", "business_days.udf", 7);
failed_at_8:
  return udf_failed_at(cx, "weekdays_before", "business_days.udf", 8);
}

// udf business_days(start: date, stop: date, holidays: array<date> = array()) -> bigint
udf_status business_days_business_days(udf_context *cx, int32_t start, int32_t stop,
                                       const udf_array *holidays, int64_t *result) {
  udf_status status = UDF_OK;
  udf_array array_distinct = {0};
  udf_array lost = {0};
  if (udf_enter(cx)) return udf_failed_at(cx, "business_days", "business_days.udf", 13);
  if (stop < start) {
    int64_t business_days = 0;
    if (business_days_business_days(cx, stop, start, holidays, &business_days) ||
        udf_sub_i64(cx, 0, business_days, result))
      goto failed_at_14;
    goto done;
  }
  if (std_array_distinct_array_date(cx, holidays, &array_distinct)) goto failed_at_15;
  const void *pointers[2] = {0};
  pointers[0] = &start;
  pointers[1] = &stop;
  udf_closure closure = {0};
  closure.code = (udf_code)business_days_business_days_lambda;
  closure.captured = pointers;
  if (std_filter_array_date(cx, &array_distinct, &closure, &lost)) goto failed_at_15;
  int64_t weekdays_before = 0;
  if (business_days_weekdays_before(cx, stop, &weekdays_before)) goto failed_at_17;
  int64_t weekdays_before_2 = 0;
  if (business_days_weekdays_before(cx, start, &weekdays_before_2)) goto failed_at_17;
  int64_t difference = 0;
  if (udf_sub_i64(cx, weekdays_before, weekdays_before_2, &difference) ||
      udf_sub_i64(cx, difference, (int32_t)lost.size, result))
    goto failed_at_17;
done:
  udf_leave(cx);
  udf_array_drop(cx, &business_days_array_date_type, &array_distinct);
  udf_array_drop(cx, &business_days_array_date_type, &lost);
  return status;

failed_at_14:
  status = udf_failed_at(cx, "business_days", "business_days.udf", 14);
  goto done;
failed_at_15:
  status = udf_failed_at(cx, "business_days", "business_days.udf", 15);
  goto done;
failed_at_17:
  status = udf_failed_at(cx, "business_days", "business_days.udf", 17);
  goto done;
}

// udf array_position(xs: array<date>, x: date) -> bigint
static udf_status std_array_position_array_date(udf_context *cx, const udf_array *xs, int32_t x,
                                                int64_t *result) {
  const int32_t *items = xs->items;
  int64_t size = (int64_t)xs->size;
  for (int64_t at = 0; at < size; at++) {
    int32_t i = (int32_t)at;
    int32_t each = items[at];
    if (each == x) {
      int32_t sum = 0;
      if (udf_add_i32(cx, i, 1, &sum)) return UDF_ERROR;
      *result = sum;
      return UDF_OK;
    }
  }
  *result = 0;
  return UDF_OK;
}

// udf add_business_days(start: date, count: int, holidays: array<date> = array()) -> date
udf_status business_days_add_business_days(udf_context *cx, int32_t start, int32_t count,
                                           const udf_array *holidays, int32_t *result) {
  int32_t day = start;
  int32_t left = 0;
  if (count < 0) {
    if (udf_sub_i32(cx, 0, count, &left)) goto failed_at_23;
  } else {
    left = count;
  }
  while (left > 0) {
    if (udf_poll(cx)) goto failed_at_24;
    int32_t days = count > 0 ? 1 : -1;
    int32_t sum = 0;
    if (udf_add_i32(cx, udf_same_days(day), days, &sum)) goto failed_at_25;
    day = udf_same_days(sum);
    bool all_hold = business_days_is_weekday(day);
    if (all_hold) {
      int64_t array_position = 0;
      if (std_array_position_array_date(cx, holidays, day, &array_position)) goto failed_at_26;
      all_hold = array_position <= 0;
    }
    if (all_hold && udf_sub_i32(cx, left, 1, &left)) goto failed_at_26;
  }
  *result = day;
  return UDF_OK;

failed_at_23:
  return udf_failed_at(cx, "add_business_days", "business_days.udf", 23);
failed_at_24:
  return udf_failed_at(cx, "add_business_days", "business_days.udf", 24);
failed_at_25:
  return udf_failed_at(cx, "add_business_days", "business_days.udf", 25);
failed_at_26:
  return udf_failed_at(cx, "add_business_days", "business_days.udf", 26);
}

// ---- For hosts; see udf_module.h ----

// fn default_holidays() -> array<date>
static udf_status business_days_default_holidays(udf_context *cx, udf_array *result) {
  (void)cx;
  result->size = 0;
  return UDF_OK;
}

static udf_status business_days_business_days_call_entry(udf_context *cx, void *state,
                                                         const void *const *arguments, void *result,
                                                         bool *has_result) {
  (void)state;
  *has_result = arguments[0] != NULL && arguments[1] != NULL && arguments[2] != NULL;
  if (!*has_result) return UDF_OK;
  return business_days_business_days(cx, *(const int32_t *)arguments[0],
                                     *(const int32_t *)arguments[1], arguments[2], result);
}

static udf_status business_days_business_days_call_batch_entry(udf_context *cx, void *state,
    udf_batch *batch, void *results, bool *has_results) {
  (void)state;
  int64_t *out = results;
  size_t row = batch->row, size = batch->size;
  const int32_t *in_0 = batch->columns[0].values;
  const int32_t *in_1 = batch->columns[1].values;
  const udf_array *in_2 = batch->columns[2].values;
  const bool *present_0 = batch->columns[0].present;
  const bool *present_1 = batch->columns[1].present;
  const bool *present_2 = batch->columns[2].present;
  for (; row < size; row++) {
    has_results[row] = udf_is_present(present_0, row) && udf_is_present(present_1, row) &&
        udf_is_present(present_2, row);
    if (has_results[row] && business_days_business_days(cx, in_0[row], in_1[row], &in_2[row],
                                                        &out[row]))
      break;
  }
  batch->row = row;
  return row < size ? UDF_ERROR : UDF_OK;
}

static udf_status business_days_default_holidays_entry(udf_context *cx, void *result,
                                                       bool *has_result) {
  *has_result = true;
  return business_days_default_holidays(cx, result);
}

static const udf_parameter business_days_business_days_parameters[] = {
  {.name = "start", .type = &udf_type_date},
  {.name = "stop", .type = &udf_type_date},
  {.name = "holidays", .type = &business_days_array_date_type,
   .default_value = business_days_default_holidays_entry},
};

static const udf_function business_days_business_days_function = {
  .kind = UDF_SCALAR,
  .name = "business_days",
  .signature = "udf business_days(start: date, stop: date, holidays: array<date> = array()) -> bigint",
  .documentation =
    "The days from `start` up to but not including `stop` that are neither at a weekend nor holidays.\n"
    "Negative if `stop` comes first.",
  .deterministic = true,
  .parameter_count = 3,
  .parameters = business_days_business_days_parameters,
  .result = &udf_type_bigint,
  .call = business_days_business_days_call_entry,
  .call_batch = business_days_business_days_call_batch_entry,
};

// fn default_holidays() -> array<date>
static udf_status business_days_default_holidays_2(udf_context *cx, udf_array *result) {
  (void)cx;
  result->size = 0;
  return UDF_OK;
}

static udf_status business_days_add_business_days_call_entry(udf_context *cx, void *state,
    const void *const *arguments, void *result, bool *has_result) {
  (void)state;
  *has_result = arguments[0] != NULL && arguments[1] != NULL && arguments[2] != NULL;
  if (!*has_result) return UDF_OK;
  return business_days_add_business_days(cx, *(const int32_t *)arguments[0],
                                         *(const int32_t *)arguments[1], arguments[2], result);
}

static udf_status business_days_add_business_days_call_batch_entry(udf_context *cx, void *state,
    udf_batch *batch, void *results, bool *has_results) {
  (void)state;
  int32_t *out = results;
  size_t row = batch->row, size = batch->size;
  const int32_t *in_0 = batch->columns[0].values;
  const int32_t *in_1 = batch->columns[1].values;
  const udf_array *in_2 = batch->columns[2].values;
  const bool *present_0 = batch->columns[0].present;
  const bool *present_1 = batch->columns[1].present;
  const bool *present_2 = batch->columns[2].present;
  for (; row < size; row++) {
    has_results[row] = udf_is_present(present_0, row) && udf_is_present(present_1, row) &&
        udf_is_present(present_2, row);
    if (has_results[row] && business_days_add_business_days(cx, in_0[row], in_1[row], &in_2[row],
                                                            &out[row]))
      break;
  }
  batch->row = row;
  return row < size ? UDF_ERROR : UDF_OK;
}

static udf_status business_days_default_holidays_2_entry(udf_context *cx, void *result,
                                                         bool *has_result) {
  *has_result = true;
  return business_days_default_holidays_2(cx, result);
}

static const udf_parameter business_days_add_business_days_parameters[] = {
  {.name = "start", .type = &udf_type_date},
  {.name = "count", .type = &udf_type_int},
  {.name = "holidays", .type = &business_days_array_date_type,
   .default_value = business_days_default_holidays_2_entry},
};

static const udf_function business_days_add_business_days_function = {
  .kind = UDF_SCALAR,
  .name = "add_business_days",
  .signature = "udf add_business_days(start: date, count: int, holidays: array<date> = array()) -> date",
  .documentation = "The business day that is `count` of them after `start`, or before it for a negative count.",
  .deterministic = true,
  .parameter_count = 3,
  .parameters = business_days_add_business_days_parameters,
  .result = &udf_type_date,
  .call = business_days_add_business_days_call_entry,
  .call_batch = business_days_add_business_days_call_batch_entry,
};

static const udf_function *const business_days_functions[] = {
  &business_days_business_days_function,
  &business_days_add_business_days_function,
};

const udf_module business_days_module = {UDF_RUNTIME_VERSION, "business_days", 2,
                                         business_days_functions};
