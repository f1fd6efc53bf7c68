// postgres_by_hand.c: a usual PostgreSQL extension. All its functions are declared STRICT.
#include <postgres.h>

#include <fmgr.h>

#include "by_hand.h"

PG_MODULE_MAGIC;

PG_FUNCTION_INFO_V1(c_reverse_string);
Datum c_reverse_string(PG_FUNCTION_ARGS) {
  text *given = PG_GETARG_TEXT_PP(0);
  int size = VARSIZE_ANY_EXHDR(given);
  text *result = palloc(VARHDRSZ + size);
  reverse_characters(VARDATA_ANY(given), size, VARDATA(result));
  SET_VARSIZE(result, VARHDRSZ + size);
  PG_RETURN_TEXT_P(result);
}

PG_FUNCTION_INFO_V1(c_strip_newline);
Datum c_strip_newline(PG_FUNCTION_ARGS) {
  text *given = PG_GETARG_TEXT_PP(0);
  int size = VARSIZE_ANY_EXHDR(given);
  text *result = palloc(VARHDRSZ + size);
  SET_VARSIZE(result, VARHDRSZ + strip_line_feeds(VARDATA_ANY(given), size, VARDATA(result)));
  PG_RETURN_TEXT_P(result);
}

PG_FUNCTION_INFO_V1(c_haversine);
Datum c_haversine(PG_FUNCTION_ARGS) {
  PG_RETURN_FLOAT8(kilometres(PG_GETARG_FLOAT8(0), PG_GETARG_FLOAT8(1), PG_GETARG_FLOAT8(2),
                              PG_GETARG_FLOAT8(3)));
}

PG_FUNCTION_INFO_V1(c_luhn_valid);
Datum c_luhn_valid(PG_FUNCTION_ARGS) {
  text *card = PG_GETARG_TEXT_PP(0);
  PG_RETURN_BOOL(passes_luhn(VARDATA_ANY(card), VARSIZE_ANY_EXHDR(card)));
}

PG_FUNCTION_INFO_V1(c_max_step);
Datum c_max_step(PG_FUNCTION_ARGS) { PG_RETURN_INT32(Max(PG_GETARG_INT32(0), PG_GETARG_INT32(1))); }

PG_FUNCTION_INFO_V1(c_revenue_step);
Datum c_revenue_step(PG_FUNCTION_ARGS) {
  PG_RETURN_FLOAT8(PG_GETARG_FLOAT8(0) + PG_GETARG_INT32(1) * PG_GETARG_FLOAT8(2));
}
