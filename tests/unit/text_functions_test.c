// text_functions_test.c: what holds for all the library's text functions, whatever their input.
// Their answers are tested beside their declarations, in spec/std.
#include <pthread.h>
#include <stdlib.h>

#include "base/arena.h"
#include "seeded.h"
#include "udf_base64.h"
#include "udf_charset.h"
#include "udf_format_number.h"
#include "udf_format_string.h"
#include "udf_json_query.h"
#include "udf_like.h"
#include "udf_regex.h"
#include "udf_rewrite.h"
#include "udf_similarity.h"
#include "udf_substring.h"
#include "udf_unicode.h"
#include "udf_url.h"
#include "unit.h"

// ---- Every function in one shape ----

typedef udf_status Function(udf_context *cx, udf_str a, udf_str b, udf_string *out);

static udf_status recase(udf_context *cx, udf_str a, udf_str b, udf_string *out) {
  return (b.size % 3 == 0 ? udf_upper : b.size % 3 == 1 ? udf_lower : udf_initcap)(cx, a, out);
}

static udf_status reverse(udf_context *cx, udf_str a, udf_str b, udf_string *out) {
  return udf_reverse(cx, udf_trim_any(a, b), out);
}

static udf_status pad(udf_context *cx, udf_str a, udf_str b, udf_string *out) {
  return udf_lpad(cx, udf_substring_index(a, b, -1), 40, b, out);
}

static udf_status translate(udf_context *cx, udf_str a, udf_str b, udf_string *out) {
  return udf_translate(cx, a, b, udf_right(a, 2), out);
}

static udf_status like(udf_context *cx, udf_str a, udf_str b, udf_string *out) {
  bool matches = false;
  return udf_like(cx, a, b, &matches) ? UDF_ERROR : udf_string_set(cx, out, matches ? a : b);
}

static udf_status replace_matches(udf_context *cx, udf_str a, udf_str b, udf_string *out) {
  return udf_regexp_replace(cx, a, b, UDF_STR("<$0>"), out);
}

static udf_status expand_replacement(udf_context *cx, udf_str a, udf_str b, udf_string *out) {
  return udf_regexp_replace(cx, a, UDF_STR("(?<a>.)(x)?"), b, out);
}

static udf_status follow_path(udf_context *cx, udf_str a, udf_str b, udf_string *out) {
  bool found = false;
  udf_status status = udf_get_json_object(cx, a, b, out, &found);
  if (!found) out->text.size = 0;
  return status;
}

static udf_status url_part(udf_context *cx, udf_str a, udf_str b, udf_string *out) {
  udf_str part = {0};
  bool found = false;
  if (udf_parse_url(cx, a, b, &part, &found)) return UDF_ERROR;
  return udf_string_set(cx, out, part);
}

static udf_status url_decode(udf_context *cx, udf_str a, udf_str b, udf_string *out) {
  return udf_url_decode(cx, a.size ? a : b, out);
}

static udf_status decode(udf_context *cx, udf_str a, udf_str b, udf_string *out) {
  udf_string bytes = {0};
  udf_status status = udf_unbase64(cx, a, &bytes);
  if (!status) status = udf_decode(cx, bytes.text, b, out);
  udf_string_drop(cx, &bytes);
  return status;
}

static udf_status format_string(udf_context *cx, udf_str a, udf_str b, udf_string *out) {
  udf_string arguments = {0};
  bool failed = udf_pack_argument(cx, &arguments, &udf_type_string, &a) ||
                udf_pack_argument(cx, &arguments, &udf_type_double, &(double){-9.995}) ||
                udf_pack_argument(cx, &arguments, &udf_type_int, &(int32_t){241}) ||
                udf_format_string(cx, b, arguments.text, out);
  udf_string_drop(cx, &arguments);
  return failed ? UDF_ERROR : UDF_OK;
}

static udf_status format_number(udf_context *cx, udf_str a, udf_str b, udf_string *out) {
  return udf_format_number_as(cx, &udf_type_double, &(double){1234.5 - 99.75 * (double)a.size}, b,
                              out);
}

// Arguments that work, and the characters that mean something in them.
static const struct Subject {
  const char *name;
  Function *call;
  const char *a, *b, *alphabet;
} subjects[] = {
    {"case", recase, "Straße ΟΔΟΣ İ ΐΐΐΐΐΐΐΐΐΐΐΐ", "", "aZ ßΣİΐﬃᾳ'ǆ"},
    {"normalize", udf_normalize, "ﬃ é 한", "NFKC", "eé\u0301\u0323ﷺ한"},
    {"reverse", reverse, "ñ a longer piece of text ñ", "ñ", "ab"},
    {"pad", pad, "a.b", "ñ.", "a."},
    {"translate", translate, "banana split", "an", "abn"},
    {"like", like, "banana", "b%_n%a", "%_\\an"},
    {"regex", replace_matches, "ab 12\r\nñ", "(?im)^[a-c&&[^b]]+|\\p{L}(?<n>\\d{1,2})\\Qñ\\E$",
     "()[]{}^$.|*+?\\&-,:<>=!#12abdiuxpPQEk"},
    {"replacement", expand_replacement, "ax", "${a}$2\\$", "$\\{}a012"},
    {"json", follow_path, "{\"a\":[[1.50,\"\\u00f1\"],[{\"b\":null}],[]]}", "$.a[*][*]",
     "[]{}\"'\\:,*.$abu01 "},
    {"url", url_part, "http://u@[::1.2.3.4]:80/a%20?q#f", "HOST", ":/?#[]@%.1a-"},
    {"url_decode", url_decode, "a+%C3%B1%E2%82", "", "%+CEF38"},
    {"decode", decode, "/v8AYdg93gA=", "UTF-16", "=/+Ag2d8"},
    {"format_string", format_string, "añ", "%-6.1S %(,012.2f %#x %2$g %<e %3$c",
     "%$<-+0.12sdxfegc"},
    {"format_number", format_number, "a", "'#'#,##0.0#E0%;(#)", "#0,.;E%'"},
};

static udf_str str(const char *text) { return udf_str_of(text, strlen(text)); }

// ---- Damaged input ----

static udf_str random_character(uint64_t *seed, udf_str text) {
  if (!text.size) return text;
  return udf_substr(text, 1 + (int32_t)seeded_below(seed, udf_utf8_length(text)), 1);
}

// A few edits away from `text`, in a block of exactly its size, so that a sanitizer sees an
// overrun.
static udf_str mutate(uint64_t *seed, const char *text, const char *alphabet) {
  char buffer[256];
  size_t size = 0;
  uint64_t rarity = 1 + seeded_below(seed, 60);
  for (udf_str rest = str(text); rest.size && seeded_below(seed, 4 * rarity);
       udf_utf8_take(&rest)) {
    udf_str c = udf_str_char_at(rest, 0);
    if (seeded_below(seed, rarity) == 0)
      c = random_character(seed, seeded_below(seed, 8) ? str(alphabet) : UDF_STR("\0ñ明😀"));
    if (seeded_below(seed, 2 * rarity) == 0) continue;
    memcpy(buffer + size, c.data, c.size);
    size += c.size;
  }
  return udf_str_of(size ? memcpy(malloc(size), buffer, size) : NULL, size);
}

static void any_input_gives_utf8_or_a_plain_error(void **state) {
  (void)state;
  uint64_t seed = 1;
  udf_context cx = {0};
  for (const struct Subject *s = subjects; s < subjects + COUNT_OF(subjects); s++) {
    for (int round = 0; round < 4000; round++) {
      udf_str a = mutate(&seed, s->a, s->alphabet);
      udf_str b = mutate(&seed, s->b, s->alphabet);
      udf_string out = {0};
      bool sound =
          s->call(&cx, a, b, &out) ? cx.error.kind == UDF_ERROR_VALUE : udf_is_valid_utf8(out.text);
      if (!sound) fail_msg("%s, round %d", s->name, round);
      udf_string_drop(&cx, &out);
      free((char *)a.data);
      free((char *)b.data);
    }
  }
  udf_context_drop(&cx);
  assert_int_equal(cx.memory_held, 0);
}

// ---- Memory ----

// `user` counts the allocations that are still allowed.
static void *allocate_rationed(void *user, size_t size) {
  int *left = user;
  return (*left)-- > 0 ? malloc(size) : NULL;
}

static void each_allocation_may_fail_and_a_warm_call_makes_none(void **state) {
  (void)state;
  for (const struct Subject *s = subjects; s < subjects + COUNT_OF(subjects); s++) {
    udf_status status = UDF_ERROR;
    for (int allowed = 0; status; allowed++) {
      int left = allowed;
      udf_context cx = {.allocate = allocate_rationed, .user = &left};
      udf_string out = {0};
      status = s->call(&cx, str(s->a), str(s->b), &out);
      if (status && cx.error.kind != UDF_ERROR_MEMORY)
        fail_msg("%s: %s", s->name, cx.error.message);
      left = 100;
      for (int call = 0; !status && call < 10; call++) {
        assert_int_equal(s->call(&cx, str(s->a), str(s->b), &out), UDF_OK);
        left = 0;
      }
      udf_string_drop(&cx, &out);
      udf_context_drop(&cx);
      assert_int_equal(cx.memory_held, 0);
    }
  }
}

// ---- Long work ----

static udf_string repeated(udf_context *cx, const char *text, int32_t count) {
  udf_string out = {0};
  assert_int_equal(udf_repeat(cx, str(text), count, &out), UDF_OK);
  return out;
}

static void *match_deeply(void *matched) {
  udf_context cx = {0};
  udf_string text = repeated(&cx, "ab", 100000);
  if (udf_rlike(&cx, text.text, UDF_STR("^(a|b)*$"), matched)) *(bool *)matched = false;
  udf_string_drop(&cx, &text);
  udf_context_drop(&cx);
  return NULL;
}

static void a_deep_match_fits_a_small_thread_stack(void **state) {
  (void)state;
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  assert_int_equal(pthread_attr_setstacksize(&attributes, 256 * 1024), 0);
  bool matched = false;
  pthread_t thread;
  assert_int_equal(pthread_create(&thread, &attributes, match_deeply, &matched), 0);
  pthread_join(thread, NULL);
  pthread_attr_destroy(&attributes);
  assert_true(matched);
}

static bool always(void *user) { return user == NULL; }

static void long_work_can_be_cancelled(void **state) {
  (void)state;
  udf_context cx = {.cancelled = always};
  udf_string text = repeated(&cx, "a", 100000);
  bool matched = false;
  int64_t distance = 0;
  assert_int_equal(udf_rlike(&cx, text.text, UDF_STR("a{1,9}[bc]"), &matched), UDF_ERROR);
  assert_int_equal(cx.error.kind, UDF_ERROR_CANCELLED);
  assert_int_equal(udf_like(&cx, text.text, UDF_STR("%a_b%"), &matched), UDF_ERROR);
  assert_int_equal(udf_levenshtein(&cx, text.text, text.text, &distance), UDF_ERROR);
  udf_string_drop(&cx, &text);
  udf_context_drop(&cx);
  assert_int_equal(cx.memory_held, 0);
}

// ---- Positions ----

static void counting_by_words_agrees_with_counting_by_characters(void **state) {
  (void)state;
  uint64_t seed = 2;
  for (int round = 0; round < 2000; round++) {
    char buffer[256];
    size_t starts[64] = {0};
    size_t length = seeded_below(&seed, COUNT_OF(starts));
    udf_str alphabet = udf_left(UDF_STR("abñ明😀"), 1 + round % 5);
    for (size_t i = 0; i < length; i++) {
      udf_str c = random_character(&seed, alphabet);
      memcpy(buffer + starts[i], c.data, c.size);
      starts[i + 1] = starts[i] + c.size;
    }
    udf_str text = udf_str_of(buffer, starts[length]);
    assert_int_equal(udf_utf8_length(text), length);
    for (size_t count = 0; count <= length + 9; count++) {
      size_t kept = count < length ? count : length;
      assert_int_equal(udf_utf8_prefix_size(text, count), starts[kept]);
      assert_int_equal(udf_utf8_suffix_size(text, count), text.size - starts[length - kept]);
    }
  }
}

// Later rounds find the mappings known, and so take the quicker way.
static void case_changes_character_by_character(void **state) {
  (void)state;
  static const char *const pairs[][2] = {{"a", "A"}, {"z", "Z"}, {"{", "{"}, {"@", "@"},
                                         {"é", "É"}, {"я", "Я"}, {"…", "…"}, {"明", "明"},
                                         {"😀", "😀"}, {"ⓐ", "Ⓐ"}, {"ȿ", "Ȿ"}};
  udf_context cx = {0};
  udf_string texts[2] = {0}, got = {0};
  uint64_t seed = 5;
  for (size_t round = 0; round < 5000; round++) {
    texts[0].text.size = texts[1].text.size = 0;
    for (size_t i = 0; i < round % 40; i++) {
      const char *const *pair = pairs[seeded_below(&seed, 1 + round % 11)];
      for (size_t k = 0; k < 2; k++)
        assert_int_equal(udf_string_append(&cx, &texts[k], udf_str_of(pair[k], strlen(pair[k]))),
                         UDF_OK);
    }
    assert_true(!udf_upper(&cx, texts[0].text, &got) && udf_str_equal(got.text, texts[1].text));
    assert_true(!udf_lower(&cx, texts[1].text, &got) && udf_str_equal(got.text, texts[0].text));
  }
  udf_string_drop(&cx, &texts[0]);
  udf_string_drop(&cx, &texts[1]);
  udf_string_drop(&cx, &got);
  udf_context_drop(&cx);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(any_input_gives_utf8_or_a_plain_error),
      cmocka_unit_test(each_allocation_may_fail_and_a_warm_call_makes_none),
      cmocka_unit_test(a_deep_match_fits_a_small_thread_stack),
      cmocka_unit_test(case_changes_character_by_character),
      cmocka_unit_test(long_work_can_be_cancelled),
      cmocka_unit_test(counting_by_words_agrees_with_counting_by_characters),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
