// udf_postgres_value.c: checks types against the catalog, and converts values in both directions.
#include "udf_postgres_value.h"

#include <access/htup_details.h>
#include <catalog/pg_type.h>
#include <common/int.h>
#include <funcapi.h>
#include <mb/pg_wchar.h>
#include <utils/array.h>
#include <utils/builtins.h>
#include <utils/date.h>
#include <utils/lsyscache.h>
#include <utils/timestamp.h>
#include <utils/typcache.h>

#include "udf_cache.h"
#include "udf_error.h"
#include "udf_map.h"
#include "udf_scalar_text.h"

// PostgreSQL counts from 2000-01-01.
#define EPOCH_DAYS (POSTGRES_EPOCH_JDATE - UNIX_EPOCH_JDATE)
#define EPOCH_MICROSECONDS (EPOCH_DAYS * USECS_PER_DAY)

// ---- Shapes ----

// Someone has altered a type, or declared a function by hand.
static void require_match(bool matches, const udf_type *type, Oid oid) {
  if (!matches)
    ereport(
        ERROR, errcode(ERRCODE_DATATYPE_MISMATCH),
        errmsg("the SQL type %s does not match the spec's %s", format_type_be(oid), type->name));
}

static void describe(udf_shape *shape, const udf_type *type, Oid oid) {
  *shape = (udf_shape){.type = type, .oid = oid};
  get_typlenbyvalalign(oid, &shape->length, &shape->by_value, &shape->alignment);
}

void udf_shape_start_row(udf_shape *shape, const udf_type *type, TupleDesc row) {
  describe(shape, type, row->tdtypeid);
  require_match((size_t)row->natts == type->field_count, type, row->tdtypeid);
  shape->row = BlessTupleDesc(CreateTupleDescCopy(row));
  shape->parts = palloc(type->field_count * sizeof *shape);
  for (int i = 0; i < row->natts; i++) {
    require_match(!TupleDescAttr(row, i)->attisdropped, type, row->tdtypeid);
    udf_shape_start(&shape->parts[i], type->fields[i].type, TupleDescAttr(row, i)->atttypid);
  }
}

static void start_composite(udf_shape *shape, const udf_type *type, Oid oid) {
  require_match(get_typtype(oid) == TYPTYPE_COMPOSITE, type, oid);
  udf_shape_start_row(shape, type, lookup_rowtype_tupdesc_copy(oid, -1));
}

void udf_shape_start(udf_shape *shape, const udf_type *type, Oid oid) {
  static const Oid scalars[] = {
      [UDF_BOOLEAN] = BOOLOID,  [UDF_TINYINT] = INT2OID,        [UDF_SMALLINT] = INT2OID,
      [UDF_INT] = INT4OID,      [UDF_BIGINT] = INT8OID,         [UDF_FLOAT] = FLOAT4OID,
      [UDF_DOUBLE] = FLOAT8OID, [UDF_DECIMAL] = NUMERICOID,     [UDF_DATE] = DATEOID,
      [UDF_STRING] = TEXTOID,   [UDF_TIMESTAMP] = TIMESTAMPOID, [UDF_BINARY] = BYTEAOID};
  if (type->kind == UDF_STRUCT) {
    start_composite(shape, type, oid);
    return;
  }
  describe(shape, type, oid);
  if (type->kind < UDF_ARRAY) {
    require_match(oid == scalars[type->kind], type, oid);
    shape->is_in_datum = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ && type->kind <= UDF_DOUBLE &&
                         type->kind != UDF_TINYINT;
    shape->is_text = type->kind == UDF_STRING || type->kind == UDF_BINARY;
    shape->recoded = type->kind == UDF_STRING && GetDatabaseEncoding() != PG_UTF8;
    return;
  }
  Oid element = get_base_element_type(oid);
  require_match(OidIsValid(element), type, oid);
  shape->parts = palloc(sizeof *shape);
  if (type->kind == UDF_MAP)
    start_composite(shape->parts, type, element);
  else
    udf_shape_start(shape->parts, type->fields[0].type, element);
}

// ---- Reading ----

udf_str udf_datum_unpack(const udf_shape *shape, Datum datum) {
  const struct varlena *stored = PG_DETOAST_DATUM_PACKED(datum);
  udf_str bytes = udf_str_of(VARDATA_ANY(stored), VARSIZE_ANY_EXHDR(stored));
  if (!shape->recoded) return bytes;
  const char *recoded = pg_server_to_any(bytes.data, (int)bytes.size, PG_UTF8);
  return recoded == bytes.data ? bytes : udf_str_of(recoded, strlen(recoded));
}

static udf_status read_decimal(udf_context *cx, const udf_type *type, Datum datum,
                               const udf_parameter *parameter, udf_decimal *value) {
  const char *digits = DatumGetCString(DirectFunctionCall1(numeric_out, datum));
  udf_str text = udf_str_of(digits, strlen(digits));
  if (udf_parse_scalar(type, text, value)) return UDF_OK;
  return udf_fail(cx, "%.*s, in the argument for `%s`, does not fit %s", UDF_QUOTE(text),
                  parameter->name, type->name);
}

static udf_status read_time(udf_context *cx, const udf_type *type, Datum datum,
                            const udf_parameter *parameter, void *value) {
  if (type->kind == UDF_DATE
          ? !DATE_NOT_FINITE(DatumGetDateADT(datum)) &&
                !pg_add_s32_overflow(DatumGetDateADT(datum), EPOCH_DAYS, value)
          : !TIMESTAMP_NOT_FINITE(DatumGetTimestamp(datum)) &&
                !pg_add_s64_overflow(DatumGetTimestamp(datum), EPOCH_MICROSECONDS, value))
    return UDF_OK;
  return udf_fail(cx, "the argument for `%s` holds an infinite or too distant %s", parameter->name,
                  type->name);
}

static udf_status read_scalar(udf_context *cx, const udf_shape *shape, Datum datum,
                              const udf_parameter *parameter, void *value) {
  const udf_type *type = shape->type;
  switch (type->kind) {
  case UDF_BOOLEAN: *(bool *)value = DatumGetBool(datum); return UDF_OK;
  case UDF_INT: *(int32_t *)value = DatumGetInt32(datum); return UDF_OK;
  case UDF_BIGINT: *(int64_t *)value = DatumGetInt64(datum); return UDF_OK;
  case UDF_FLOAT: *(float *)value = DatumGetFloat4(datum); return UDF_OK;
  case UDF_DOUBLE: *(double *)value = DatumGetFloat8(datum); return UDF_OK;
  case UDF_DECIMAL: return read_decimal(cx, type, datum, parameter, value);
  case UDF_DATE:
  case UDF_TIMESTAMP: return read_time(cx, type, datum, parameter, value);
  case UDF_STRING:
  case UDF_BINARY: return udf_string_set(cx, value, udf_datum_bytes(shape, datum));
  default:
    if (udf_store_integer(type->kind, DatumGetInt16(datum), value)) return UDF_OK;
    return udf_fail_out_of_range(cx, DatumGetInt16(datum), type, parameter);
  }
}

// The fields of a composite value, or the elements of an array.
typedef struct datums {
  Datum *values;
  bool *nulls;
  int count;
} datums;

static datums new_datums(size_t count) {
  Datum *values = palloc(count * (sizeof(Datum) + sizeof(bool)));
  return (datums){values, (bool *)(values + count), (int)count};
}

static datums split_row(const udf_shape *shape, Datum datum) {
  HeapTupleHeader header = DatumGetHeapTupleHeader(datum);
  HeapTupleData tuple = {.t_len = HeapTupleHeaderGetDatumLength(header), .t_data = header};
  datums fields = new_datums(shape->type->field_count);
  heap_deform_tuple(&tuple, shape->row, fields.values, fields.nulls);
  return fields;
}

static datums split_array(udf_heap *heap, const udf_shape *element, Datum datum,
                          const udf_parameter *parameter) {
  ArrayType *array = DatumGetArrayTypeP(datum);
  if (ARR_NDIM(array) > 1)
    udf_heap_check(heap, udf_fail(&heap->cx, "the argument for `%s` has an array of %d dimensions",
                                  parameter->name, ARR_NDIM(array)));
  datums elements;
  deconstruct_array(array, element->oid, element->length, element->by_value, element->alignment,
                    &elements.values, &elements.nulls, &elements.count);
  return elements;
}

static void refuse_null(udf_heap *heap, bool is_null, const udf_parameter *parameter) {
  if (is_null)
    udf_heap_check(heap, udf_fail_null_inside(&heap->cx, parameter->name, parameter->type));
}

static void read_field(udf_heap *heap, const udf_shape *shape, datums from, size_t index,
                       const udf_parameter *parameter, const udf_field *field, void *record) {
  refuse_null(heap, from.nulls[index] && !field->flag_offset, parameter);
  void *value = udf_field_put(field, record, !from.nulls[index]);
  if (!from.nulls[index]) udf_datum_read(heap, shape, from.values[index], parameter, value);
}

static void read_struct(udf_heap *heap, const udf_shape *shape, Datum datum,
                        const udf_parameter *parameter, void *record) {
  datums fields = split_row(shape, datum);
  for (size_t i = 0; i < shape->type->field_count; i++)
    read_field(heap, &shape->parts[i], fields, i, parameter, &shape->type->fields[i], record);
  pfree(fields.values);
}

static void read_array(udf_heap *heap, const udf_shape *shape, Datum datum,
                       const udf_parameter *parameter, udf_array *array) {
  const udf_type *type = shape->type;
  datums elements = split_array(heap, shape->parts, datum, parameter);
  array->size = 0;
  udf_heap_check(heap, udf_array_reserve(&heap->cx, type, array, (size_t)elements.count));
  for (size_t i = 0; i < (size_t)elements.count; i++)
    read_field(heap, shape->parts, elements, i, parameter, type->fields,
               udf_array_record(type, array, i));
  array->size = (size_t)elements.count;
}

static void read_map(udf_heap *heap, const udf_shape *shape, Datum datum,
                     const udf_parameter *parameter, udf_map *map) {
  const udf_type *type = shape->type;
  const udf_shape *entry = shape->parts;
  datums entries = split_array(heap, entry, datum, parameter);
  // Kept in the context, where an error cannot strand its buffers. A key never holds a map.
  void *key = udf_memo(&heap->cx, type->fields[0].type);
  if (!key) udf_heap_raise(heap);
  udf_map_clear(map);
  for (int i = 0; i < entries.count; i++) {
    refuse_null(heap, entries.nulls[i], parameter);
    datums fields = split_row(entry, entries.values[i]);
    refuse_null(heap, fields.nulls[0], parameter);
    udf_datum_read(heap, &entry->parts[0], fields.values[0], parameter, key);
    void *record = udf_map_add_distinct(&heap->cx, type, map, key);
    if (!record) udf_heap_raise(heap);
    read_field(heap, &entry->parts[1], fields, 1, parameter, &type->fields[1], record);
    pfree(fields.values);
  }
}

void udf_datum_read(udf_heap *heap, const udf_shape *shape, Datum datum,
                    const udf_parameter *parameter, void *value) {
  switch (shape->type->kind) {
  case UDF_ARRAY: read_array(heap, shape, datum, parameter, value); break;
  case UDF_MAP: read_map(heap, shape, datum, parameter, value); break;
  case UDF_STRUCT: read_struct(heap, shape, datum, parameter, value); break;
  default: udf_heap_check(heap, read_scalar(&heap->cx, shape, datum, parameter, value));
  }
}

// ---- Writing ----

static void require_holdable(udf_heap *heap, bool holdable, const char *what) {
  if (!holdable)
    udf_heap_check(heap, udf_fail(&heap->cx, "the result holds %s, which PostgreSQL cannot", what));
}

static Datum datum_of_bytes(udf_heap *heap, const udf_shape *shape, udf_str bytes) {
  require_holdable(heap, bytes.size <= MaxAllocSize - VARHDRSZ, "a value of over 1 GB");
  if (shape->type->kind == UDF_STRING && bytes.size)
    require_holdable(heap, !memchr(bytes.data, '\0', bytes.size), "text with U+0000");
  if (shape->recoded) {
    const char *recoded = pg_any_to_server(bytes.data, (int)bytes.size, PG_UTF8);
    if (recoded != bytes.data) bytes = udf_str_of(recoded, strlen(recoded));
  }
  struct varlena *stored = palloc(VARHDRSZ + bytes.size);
  SET_VARSIZE(stored, VARHDRSZ + bytes.size);
  udf_copy_bytes(VARDATA(stored), bytes.data, bytes.size);
  return PointerGetDatum(stored);
}

static Datum datum_of_decimal(const udf_type *type, const void *value) {
  char digits[UDF_SCALAR_TEXT_SIZE + 1];
  digits[udf_format_scalar(type, value, digits)] = '\0';
  return DirectFunctionCall3(numeric_in, CStringGetDatum(digits), ObjectIdGetDatum(InvalidOid),
                             Int32GetDatum(-1));
}

static Datum datum_of_date(udf_heap *heap, int32_t days) {
  int64 date = (int64)days - EPOCH_DAYS;
  require_holdable(heap, IS_VALID_DATE(date), "a date before 4713 BC or after 5874897");
  return DateADTGetDatum((DateADT)date);
}

static Datum datum_of_timestamp(udf_heap *heap, int64_t microseconds) {
  require_holdable(heap, microseconds >= MIN_TIMESTAMP + EPOCH_MICROSECONDS,
                   "a timestamp before 4713 BC");
  return TimestampGetDatum(microseconds - EPOCH_MICROSECONDS);
}

static void put_datum(udf_heap *heap, const udf_shape *shape, const void *value, datums into,
                      size_t index) {
  into.nulls[index] = !value;
  into.values[index] = value ? udf_datum_of(heap, shape, value) : (Datum)0;
}

static Datum join_row(const udf_shape *shape, datums fields) {
  HeapTuple tuple = heap_form_tuple(shape->row, fields.values, fields.nulls);
  pfree(fields.values);
  return HeapTupleGetDatum(tuple);
}

Datum udf_datum_of_row(udf_heap *heap, const udf_shape *shape, const void *const *columns) {
  datums fields = new_datums(shape->type->field_count);
  for (size_t i = 0; i < shape->type->field_count; i++)
    put_datum(heap, &shape->parts[i], columns[i], fields, i);
  return join_row(shape, fields);
}

static Datum datum_of_record(udf_heap *heap, const udf_shape *shape, const void *record) {
  datums fields = new_datums(shape->type->field_count);
  for (size_t i = 0; i < shape->type->field_count; i++)
    put_datum(heap, &shape->parts[i], udf_field_get(&shape->type->fields[i], record), fields, i);
  return join_row(shape, fields);
}

// `map` is NULL when the records are an array's.
static Datum datum_of_records(udf_heap *heap, const udf_shape *shape, const udf_array *records,
                              const udf_map *map) {
  const udf_shape *element = shape->parts;
  datums elements = new_datums(map ? udf_map_size(map) : records->size);
  for (size_t i = 0, count = 0; i < records->size; i++) {
    const void *record = udf_array_record(shape->type, records, i);
    if (map && !udf_map_is_live(map, i)) continue;
    put_datum(heap, element, map ? record : udf_field_get(shape->type->fields, record), elements,
              count++);
  }
  int lower_bound = 1;
  return PointerGetDatum(construct_md_array(elements.values, elements.nulls, 1, &elements.count,
                                            &lower_bound, element->oid, element->length,
                                            element->by_value, element->alignment));
}

Datum udf_datum_of(udf_heap *heap, const udf_shape *shape, const void *value) {
  switch (shape->row ? UDF_STRUCT : shape->type->kind) {
  case UDF_BOOLEAN: return BoolGetDatum(*(const bool *)value);
  case UDF_TINYINT: return Int16GetDatum(*(const int8_t *)value);
  case UDF_SMALLINT: return Int16GetDatum(*(const int16_t *)value);
  case UDF_INT: return Int32GetDatum(*(const int32_t *)value);
  case UDF_BIGINT: return Int64GetDatum(*(const int64_t *)value);
  case UDF_FLOAT: return Float4GetDatum(*(const float *)value);
  case UDF_DOUBLE: return Float8GetDatum(*(const double *)value);
  case UDF_DECIMAL: return datum_of_decimal(shape->type, value);
  case UDF_DATE: return datum_of_date(heap, *(const int32_t *)value);
  case UDF_TIMESTAMP: return datum_of_timestamp(heap, *(const int64_t *)value);
  case UDF_ARRAY: return datum_of_records(heap, shape, value, NULL);
  case UDF_MAP: return datum_of_records(heap, shape, &((const udf_map *)value)->entries, value);
  case UDF_STRUCT: return datum_of_record(heap, shape, value);
  default: return datum_of_bytes(heap, shape, *(const udf_str *)value);
  }
}
