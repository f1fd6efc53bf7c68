// udf_guess.h: the narrowest type that holds every value seen in a column, and changes none.
#ifndef UDF_GUESS_H
#define UDF_GUESS_H
#include "udf_names.h"
#include "udf_notation.h"

// All zeros has seen nothing.
typedef struct udf_guess {
  unsigned shapes;
  int whole_digits, scale;   // The most that any number had.
  struct udf_guess *element; // Of JSON arrays, and of objects taken as maps.
  udf_names member_names;    // Of JSON objects.
  struct udf_guess *members;
} udf_guess;

// Returns the kind that this value alone would be given.
udf_kind udf_guess_add_text(udf_guess *guess, const udf_notation *notation, udf_str text);

// The same for a valid JSON value other than null.
UDF_MUST_USE udf_status udf_guess_add_json(udf_context *cx, udf_scratch *scratch, udf_guess *guess,
                                           const udf_notation *notation, udf_str json);

// UDF_VOID until a value has been seen.
udf_kind udf_guess_kind(const udf_guess *guess);

// Whether both stand for the same type, if that is a scalar.
bool udf_guess_same_scalar(const udf_guess *a, const udf_guess *b);

// Appends the type as a spec writes it.
UDF_MUST_USE udf_status udf_guess_append_type(udf_context *cx, udf_string *out,
                                              const udf_guess *guess);

#endif
