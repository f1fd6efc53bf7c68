// udf_datetime.h: the steps that spec/std's date functions are built from.
#ifndef UDF_DATETIME_H
#define UDF_DATETIME_H
#include "udf_calendar.h"

// These two only change a value's type: between date and int, and between timestamp and bigint.
static inline int32_t udf_same_days(int32_t days) { return days; }
static inline int64_t udf_same_micros(int64_t micros) { return micros; }

static inline int32_t udf_year(int32_t date) { return udf_civil_of(date).year; }
static inline int32_t udf_month(int32_t date) { return udf_civil_of(date).month; }
static inline int32_t udf_day(int32_t date) { return udf_civil_of(date).day; }

static inline int32_t udf_day_of_year(int32_t date) {
  return (int32_t)(date - udf_days_of(udf_year(date), 1, 1)) + 1;
}

UDF_COLD udf_status udf_fail_no_date(udf_context *cx, int32_t year, int32_t month, int32_t day);

static inline udf_status udf_make_date(udf_context *cx, int32_t year, int32_t month, int32_t day,
                                       int32_t *result) {
  return udf_date_of(year, month, day, result) ? UDF_OK : udf_fail_no_date(cx, year, month, day);
}

// A day that the new month lacks becomes its last.
static inline udf_status udf_add_months(udf_context *cx, int32_t date, int32_t months,
                                        int32_t *result) {
  const int64_t years_before_zero = (int64_t)UDF_ERAS_BEFORE_ZERO * 400;
  udf_civil start = udf_civil_of(date);
  uint64_t count = (uint64_t)((years_before_zero + start.year) * 12 + start.month - 1 + months);
  int32_t year = (int32_t)((int64_t)(count / 12) - years_before_zero);
  int32_t month = (int32_t)(count % 12) + 1;
  int32_t last = start.day <= 28 ? 28 : udf_days_in_month(year, month);
  return udf_make_date(cx, year, month, start.day < last ? start.day : last, result);
}

// Monday is 0, and -1 stands for no weekday. It takes Monday, Mon or Mo, in any case.
int32_t udf_weekday_named(udf_str name);

// Months count from 1 and weekdays from 0. The first three letters are the short name.
udf_str udf_month_name(int32_t month);
udf_str udf_weekday_name(int32_t weekday);

// These go back to the start of the unit, such as 'month', or give null if it is no unit of theirs.
UDF_MUST_USE udf_status udf_truncate_date(udf_context *cx, int32_t date, udf_str unit,
                                          int32_t *result, bool *has_result);
UDF_MUST_USE udf_status udf_truncate_timestamp(udf_context *cx, udf_str unit, int64_t timestamp,
                                               int64_t *result, bool *has_result);

#endif
