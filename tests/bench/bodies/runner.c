// Runs one body, in the folder that holds its inputs.
//
//   runner BODY                  prints nanoseconds for a row, in udfc and in plain C
//   runner BODY udfc|c           prints that version's answers
//   runner BODY udfc|c SECONDS   keeps it running, for a profiler
#include "runner.h"

#include <inttypes.h>
#include <time.h>

enum { ROOM = 1 << 20, LEAST_SAMPLES = 7 };
static const double RACE_SECONDS = 0.12;

udf_context context;
bool showing;
void *item_room;
char *text_room;
static FILE *inputs;

static _Noreturn void stop(const char *why) {
  fprintf(stderr, "%s\n", why);
  exit(1);
}

void report_failure(void) { stop(context.error.message); }

static void *read_bytes(void *to, size_t size) {
  if (fread(to, 1, size, inputs) != size) stop("the inputs end too soon");
  return to;
}

int64_t read_long(void) { return *(int64_t *)read_bytes(&(int64_t){0}, 8); }
double read_double(void) { return *(double *)read_bytes(&(double){0}, 8); }
int32_t read_int(void) { return (int32_t)read_long(); }
bool read_boolean(void) { return read_long(); }

Text read_text(void) {
  size_t size = read_long();
  return (Text){read_bytes(calloc(size + 1, 1), size), size};
}

void show_null(void) { printf("null,"); }
void show_boolean(bool value) { printf(value ? "true," : "false,"); }
void show_int(int32_t value) { show_long(value); }
void show_long(int64_t value) { printf("%" PRId64 ",", value); }
void show_double(double value) { printf("%.17e,", value); }
void end_answer(void) { putchar('\n'); }

void show_text(Text value) {
  putchar('"');
  for (size_t i = 0; i < value.size; i++) {
    unsigned char c = value.data[i];
    printf(c < ' ' || c == '"' || c == '\\' ? "\\u%04x" : "%c", c);
  }
  printf("\",");
}

udf_decimal lend_long(int64_t digits) { return (udf_decimal){digits, digits < 0 ? -1 : 0}; }
int64_t to_long(udf_decimal decimal) { return (int64_t)decimal.low; }
udf_str lend_text(Text text) { return (udf_str){.data = text.data, .size = text.size}; }
Text to_text(udf_str text) { return (Text){text.data, text.size}; }

#define DEFINE_ARRAY(Array, Item, word)                                                            \
  Array read_##word##s(void) {                                                                     \
    size_t size = read_long();                                                                     \
    Item *items = calloc(size + 1, sizeof *items);                                                 \
    for (size_t i = 0; i < size; i++) items[i] = read_##word();                                    \
    return (Array){items, size};                                                                   \
  }                                                                                                \
  void show_##word##s(Array values) {                                                              \
    for (size_t i = 0; i < values.size; i++) show_##word(values.items[i]);                         \
  }

#define DEFINE_NUMBERS(Array, Item, word)                                                          \
  DEFINE_ARRAY(Array, Item, word)                                                                  \
  udf_array lend_##word##s(Array values) {                                                         \
    return (udf_array){.items = (void *)values.items, .size = values.size};                        \
  }                                                                                                \
  Array to_##word##s(udf_array values) { return (Array){values.items, values.size}; }

DEFINE_NUMBERS(Ints, int32_t, int)
DEFINE_NUMBERS(Longs, int64_t, long)
DEFINE_NUMBERS(Doubles, double, double)
DEFINE_ARRAY(Texts, Text, text)

udf_array lend_texts(Texts values) {
  udf_string *items = calloc(values.size + 1, sizeof *items);
  for (size_t i = 0; i < values.size; i++) items[i].text = lend_text(values.items[i]);
  return (udf_array){.items = items, .size = values.size};
}

Texts to_texts(udf_array values) {
  Text *items = item_room;
  for (size_t i = 0; i < values.size; i++)
    items[i] = to_text(UDF_ITEMS(udf_string, values)[i].text);
  return (Texts){items, values.size};
}

static double cpu_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static double time_pass(void (*pass)(void)) {
  double started = cpu_seconds();
  pass();
  return (cpu_seconds() - started) * 1e9 / row_count;
}

// The versions take turns, so that a slow spell falls on both.
static void race(const Body *body) {
  double in_udfc = INFINITY, in_c = INFINITY, end = cpu_seconds() + RACE_SECONDS;
  for (int i = 0; i < LEAST_SAMPLES || cpu_seconds() < end; i++) {
    in_udfc = fmin(in_udfc, time_pass(body->in_udfc));
    in_c = fmin(in_c, time_pass(body->in_c));
  }
  printf("%f %f\n", in_udfc, in_c);
}

int main(int count, char **arguments) {
  if (count < 2) stop("usage: runner BODY [udfc|c [SECONDS]]");
  const Body *body = bodies;
  while (body->name && strcmp(body->name, arguments[1]) != 0) body++;
  if (!body->name) stop("this topic has no such body");

  item_room = malloc(ROOM);
  text_room = malloc(ROOM);
  snprintf(text_room, ROOM, "%s.inputs", body->name);
  inputs = fopen(text_room, "rb");
  if (!inputs) stop("its inputs are not in this folder");
  body->load();
  if (count == 2) {
    race(body);
    return 0;
  }

  void (*pass)(void) = strcmp(arguments[2], "c") == 0 ? body->in_c : body->in_udfc;
  showing = count == 3;
  double end = showing ? 0 : cpu_seconds() + strtod(arguments[3], NULL);
  do pass();
  while (cpu_seconds() < end);
}
