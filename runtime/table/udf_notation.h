// udf_notation.h: numbers and dates as other countries write them.
#ifndef UDF_NOTATION_H
#define UDF_NOTATION_H
#include "udf.h"

typedef enum udf_date_order {
  UDF_DATES_ISO,
  UDF_DATES_DMY,
  UDF_DATES_MDY,
  UDF_DATES_YMD
} udf_date_order;

// All zeros is the plain notation: 1234.5 and 2024-01-31.
typedef struct udf_notation {
  bool decimal_comma;
  char thousands; // 0 for none. A space also stands for the no-break spaces.
  udf_date_order date_order;
} udf_notation;

enum { UDF_RESPELT_SIZE = 96 };

// These rewrite a value in the plain notation, using `buffer` if it must change. They give false
// for text that cannot be in the given one, and leave all other checks to the parsers.
UDF_MUST_USE bool udf_respell_number(const udf_notation *notation, udf_str *text,
                                     char buffer[UDF_RESPELT_SIZE]);
UDF_MUST_USE bool udf_respell_date(const udf_notation *notation, udf_str *text,
                                   char buffer[UDF_RESPELT_SIZE]);

// Reads a boolean, number, date or timestamp. Unlike a cast, it takes no date without its day.
UDF_MUST_USE bool udf_notation_parse(const udf_notation *notation, const udf_type *type,
                                     udf_str text, void *value);

// The options with which this text would be read as a number, a date or null; else NULL.
const char *udf_number_option(udf_str text);
const char *udf_date_option(udf_str text);
bool udf_is_null_word(udf_str text);

// Whether it is a price or a percentage, such as $12.50 or 7%.
bool udf_is_quantity(udf_str text);

#endif
