// runner.h: what a topic's generated glue uses to read inputs, call udfc's C and show answers.
#ifndef RUNNER_H
#define RUNNER_H
#include "plain.h"
#include "udf.h"

// `load` reads the inputs, and each of the others passes over all the rows.
typedef struct Body {
  const char *name;
  void (*load)(void), (*in_udfc)(void), (*in_c)(void);
} Body;

extern const Body bodies[]; // Ends with one that has no name.
extern const int row_count;

extern udf_context context;
extern bool showing;
extern void *item_room;
extern char *text_room;

_Noreturn void report_failure(void);

static inline void check(udf_status status) {
  if (status) report_failure();
}

bool read_boolean(void);
int32_t read_int(void);
int64_t read_long(void);
double read_double(void);
Text read_text(void);

void show_null(void);
void show_boolean(bool value);
void show_int(int32_t value);
void show_long(int64_t value);
void show_double(double value);
void show_text(Text value);
void end_answer(void);

// `lend_` turns a plain value into udfc's form, and `to_` turns it back.
udf_decimal lend_long(int64_t digits);
int64_t to_long(udf_decimal decimal);
udf_str lend_text(Text text);
Text to_text(udf_str text);

#define DECLARE_ARRAY(Array, word)                                                                 \
  Array read_##word##s(void);                                                                      \
  void show_##word##s(Array values);                                                               \
  udf_array lend_##word##s(Array values);                                                          \
  Array to_##word##s(udf_array values);

DECLARE_ARRAY(Ints, int)
DECLARE_ARRAY(Longs, long)
DECLARE_ARRAY(Doubles, double)
DECLARE_ARRAY(Texts, text)
#endif
