// A partial state with any contents behind a good checksum is either refused, or safe to merge.
// An input is a byte that picks an aggregate of states.udf, and then those contents.
#include "fuzz.h"
#include "udf_crc32.h"
#include "udf_records.h"
#include "udf_serialize.h"
#include "udf_string.h"

enum { HEADER_SIZE = 6 };

static udf_status forge(udf_context *cx, const udf_type *type, const void *model, udf_str contents,
                        udf_string *bytes) {
  if (udf_serialize(cx, type, model, bytes)) return UDF_ERROR;
  bytes->text.size = HEADER_SIZE;
  if (udf_string_append(cx, bytes, contents)) return UDF_ERROR;
  int64_t sum = udf_crc32(bytes->text);
  char word[] = {(char)sum, (char)(sum >> 8), (char)(sum >> 16), (char)(sum >> 24)};
  return udf_string_append(cx, bytes, udf_str_of(word, sizeof word));
}

static void use(udf_context *cx, const udf_function *aggregate, void *total, void *partial,
                udf_string *text) {
  require(!udf_serialize(cx, aggregate->state, partial, text) &&
              !udf_deserialize(cx, aggregate->state, text->text, partial),
          "a state that was read can be written and read again");
  bool has_result = false;
  if (!aggregate->merge(cx, total, partial) && !aggregate->terminate(cx, total, text, &has_result))
    require(!has_result || is_text(text->text), "a string is UTF-8");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static const udf_module *module;
  if (!module) module = load_module("tests/fuzz/states.udf");
  udf_str input = udf_str_of((const char *)data, size);
  const udf_function *aggregate = module->functions[take_choice(&input, module->function_count)];
  const udf_type *type = aggregate->state;

  udf_context cx = small_context();
  void *total = udf_scratch_new(&cx, type);
  void *partial = udf_scratch_new(&cx, type);
  udf_string bytes = {0};
  require(total && partial && !aggregate->init(&cx, total) &&
              !forge(&cx, type, total, input, &bytes),
          cx.error.message);
  if (!udf_deserialize(&cx, type, bytes.text, partial)) use(&cx, aggregate, total, partial, &bytes);
  udf_string_drop(&cx, &bytes);
  udf_scratch_free(&cx, type, total);
  udf_scratch_free(&cx, type, partial);
  close_context(&cx);
  return 0;
}
