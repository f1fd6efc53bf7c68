// sales.h: written by udfc from sales.udf. Do not edit.
//
// Contexts  Each thread needs a udf_context of its own. Zero it first, and in the end give it
//           to udf_context_drop. After UDF_ERROR, udf_error_text says what went wrong and where.
// Arguments They are borrowed for the length of the call. Strings must be valid UTF-8. A value
//           that may be null has a `has_` flag, and is ignored when that is false.
// Results   They are yours. Zero each before its first use; it then keeps its buffers, so later
//           calls need not allocate. Free a string with udf_string_drop, and another result with
//           udf_drop and its udf_type. A result must not overlap an argument.
// States    Zero one, start it with `init` and in the end call `free`. An aggregate's takes rows
//           through `iterate` and other states through `merge`, and `terminate` gives its answer
//           so far. `serialize` and `deserialize` carry it to another thread or machine.
// Frames    Zero one, `open` it, and call `next` until `has_row` is false. Each row's columns are
//           in the frame until the next call. It borrows the arguments and must not move while it
//           is open. It may be opened again at any time, and is freed by `drop`.
//
// Compile the .c files in this folder, and link with -lpcre2-8 -lm.
#ifndef UDFC_MODULE_sales
#define UDFC_MODULE_sales
#include "udf_module.h"

#if UDF_RUNTIME_VERSION != 1
#error "sales.h needs the runtime files that udfc wrote with it"
#endif

#ifdef __cplusplus
extern "C" {
#endif

// udf reverse_string(s: string) -> string
// Reverses a string, character by character.
udf_status sales_reverse_string(udf_context *cx, udf_str s, udf_string *result);

// udf strip_newline(s: string) -> string
// Removes every line feed.
udf_status sales_strip_newline(udf_context *cx, udf_str s, udf_string *result);

// udf haversine(lat1: double, lon1: double, lat2: double, lon2: double) -> double
// Great-circle distance in kilometres.
udf_status sales_haversine(udf_context *cx, double lat1, double lon1, double lat2, double lon2,
                           double *result);

// udf luhn_valid(card: string) -> boolean
// Whether the digits in a card number pass the Luhn check.
udf_status sales_luhn_valid(udf_context *cx, udf_str card, bool *result);

// udf mail_domain(email: string) -> string
// The first label after the @.
udf_status sales_mail_domain(udf_context *cx, udf_str email, udf_string *result);

// struct<best: int?>
typedef struct sales_max_int_state {
  int32_t best;
  bool has_best;
} sales_max_int_state;

// udaf max_int(x: int) -> int?
// The largest value, or null over no rows.
udf_status sales_max_int_init(udf_context *cx, sales_max_int_state *state);
udf_status sales_max_int_iterate(udf_context *cx, sales_max_int_state *state, int32_t x);
udf_status sales_max_int_merge(udf_context *cx, sales_max_int_state *state,
                               const sales_max_int_state *other);
udf_status sales_max_int_terminate(udf_context *cx, const sales_max_int_state *state,
                                   int32_t *result, bool *has_result);
udf_status sales_max_int_serialize(udf_context *cx, const sales_max_int_state *state,
                                   udf_string *bytes);
udf_status sales_max_int_deserialize(udf_context *cx, sales_max_int_state *state, udf_str bytes);
void sales_max_int_free(udf_context *cx, sales_max_int_state *state);

// struct<total: double>
typedef struct sales_revenue_state {
  double total;
} sales_revenue_state;

// udaf revenue(quantity: int, price: double) -> double
// The sum of quantity times price.
udf_status sales_revenue_init(udf_context *cx, sales_revenue_state *state);
udf_status sales_revenue_iterate(udf_context *cx, sales_revenue_state *state, int32_t quantity,
                                 double price);
udf_status sales_revenue_merge(udf_context *cx, sales_revenue_state *state,
                               const sales_revenue_state *other);
udf_status sales_revenue_terminate(udf_context *cx, const sales_revenue_state *state,
                                   double *result);
udf_status sales_revenue_serialize(udf_context *cx, const sales_revenue_state *state,
                                   udf_string *bytes);
udf_status sales_revenue_deserialize(udf_context *cx, sales_revenue_state *state, udf_str bytes);
void sales_revenue_free(udf_context *cx, sales_revenue_state *state);

// The current row of `each_tag`, and where it has got to.
typedef struct sales_each_tag_frame {
  udf_str tag;
  // The rest is private.
  int resume;
  udf_str tags;
  int64_t start;
  int64_t found;
} sales_each_tag_frame;

// udtf each_tag(tags: string) -> (tag: string)
// One row for each tag in a list such as `gift|urgent`.
void sales_each_tag_open(sales_each_tag_frame *frame, udf_str tags);
udf_status sales_each_tag_next(udf_context *cx, sales_each_tag_frame *frame, bool *has_row);
void sales_each_tag_drop(udf_context *cx, sales_each_tag_frame *frame);

// Describes all of the above, for code that can host any module.
extern const udf_module sales_module;

#ifdef __cplusplus
}
#endif
#endif
