// udf_test_report.h: the lines that explain a failed test, which outgrow an error's message.
#ifndef UDF_TEST_REPORT_H
#define UDF_TEST_REPORT_H
#include "udf.h"

enum { UDF_REPORT_SIZE = 8192 };

// All zeros is an empty report. What does not fit is left out.
typedef struct udf_report {
  const struct udf_zone *zone; // That timestamps are shown in.
  size_t size;
  char text[UDF_REPORT_SIZE];
} udf_report;

UDF_PRINTF(2) void udf_report_add(udf_report *report, const char *format, ...);

// Adds a value, or NULL for null, as a spec would write it. A long one ends in "...".
void udf_report_value(udf_report *report, const udf_type *type, const void *value);

// Adds a struct as `(a, b)`.
void udf_report_row(udf_report *report, const udf_type *type, const void *row);

// Records the error `message`, with the report to go under it.
udf_status udf_fail_with_report(udf_context *cx, udf_str message, const udf_report *report);

// The report under the error that ended a test; empty if there is none.
udf_str udf_test_report(udf_context *cx);

// What the merge check has done in a test.
typedef struct udf_merge_outcome {
  const char *blamed;  // The name of an aggregate, or NULL.
  bool was_generated;  // This was no test that a spec has written, but a check on generated rows,
  size_t judged_count; // of which the aggregate took so many.
} udf_merge_outcome;

// Of the test that runs in this context. NULL when memory runs out.
UDF_MUST_USE udf_merge_outcome *udf_test_merge_outcome(udf_context *cx);

#endif
