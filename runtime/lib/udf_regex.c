// udf_regex.c: compiles patterns with PCRE2 and its JIT, and bounds what one match may use.
//
// A match starts with 32 KB of the thread's stack, PCRE2's default. The rare one that needs more
// runs again on a larger stack, which the context maps once and keeps.
#include "udf_regex.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "udf_cache.h"
#include "udf_error.h"
#include "udf_memory.h"
#include "udf_regex_dialect.h"
#include "udf_replacement.h"
#include "udf_search.h"
#include "udf_value.h"

enum {
  STEP_LIMIT = 50 * 1000 * 1000, // For each place where a match might start.
  STACK_LIMIT_KB = 32 * 1024,
  POLL_DISTANCE = 4096, // The bytes of a long text that are searched between polls.
  NAME_LIMIT = 128
};

typedef struct regex {
  udf_context *cx; // The one that PCRE2's allocations go through.
  udf_str java;
  udf_regex_source source;
  pcre2_code *code; // NULL for plain text.
  pcre2_match_data *data;
  pcre2_match_context *limits;
  bool jitted;
  bool starved; // An allocation has failed.
  size_t plain_offsets[2];
  udf_match match; // The latest.
} regex;

// ---- Compiling ----

// PCRE2 does not say how large a block was when it frees it, so each starts with its size.
static void *allocate_block(size_t size, void *owner) {
  regex *re = owner;
  size_t *block = udf_allocate(re->cx, size + sizeof *block);
  re->starved |= !block;
  if (!block) return NULL;
  *block = size + sizeof *block;
  return block + 1;
}

static void release_block(void *memory, void *owner) {
  if (!memory) return;
  size_t *block = (size_t *)memory - 1;
  udf_release(((regex *)owner)->cx, block, *block);
}

static udf_status out_of_memory(udf_context *cx) {
  return udf_fail_as(cx, UDF_ERROR_MEMORY, "out of memory in a regular expression");
}

static udf_status fail_with_code(const regex *re, int code) {
  if (code == PCRE2_ERROR_HEAP_FAILED || code == PCRE2_ERROR_NOMEMORY) return out_of_memory(re->cx);
  if (code == PCRE2_ERROR_MATCHLIMIT)
    return udf_fail(re->cx,
                    "the regular expression '%.*s' backtracks too much: the limit is %d steps",
                    UDF_QUOTE(re->java), STEP_LIMIT);
  if (code == PCRE2_ERROR_JIT_STACKLIMIT || code == PCRE2_ERROR_HEAPLIMIT)
    return udf_fail(re->cx, "the regular expression '%.*s' needs more than %d MB for this text",
                    UDF_QUOTE(re->java), STACK_LIMIT_KB / 1024);
  PCRE2_UCHAR why[128];
  pcre2_get_error_message(code, why, sizeof why);
  return udf_fail_regex(re->cx, re->java, (const char *)why);
}

static int find_group(const void *code, udf_str name) {
  PCRE2_UCHAR terminated[NAME_LIMIT + 1] = {0};
  if (name.size > NAME_LIMIT) return -1;
  memcpy(terminated, name.data, name.size);
  return pcre2_substring_number_from_name(code, terminated);
}

static udf_status compile(regex *re, pcre2_general_context *memory) {
  pcre2_compile_context *settings = pcre2_compile_context_create(memory);
  if (!settings) return out_of_memory(re->cx);
  pcre2_set_newline(settings, PCRE2_NEWLINE_LF);
  uint32_t options = PCRE2_UTF | PCRE2_NEVER_BACKSLASH_C | PCRE2_USE_OFFSET_LIMIT |
                     (re->source.unicode_classes ? PCRE2_UCP : 0);
  udf_str pattern = re->source.pattern.text;
  int error = 0;
  size_t offset = 0;
  re->code =
      pcre2_compile((PCRE2_SPTR)pattern.data, pattern.size, options, &error, &offset, settings);
  pcre2_compile_context_free(settings);
  if (!re->code) return fail_with_code(re, error);

  // A host may forbid executable memory, and then PCRE2 interprets.
  re->jitted = pcre2_jit_compile(re->code, PCRE2_JIT_COMPLETE) == 0;
  re->data = pcre2_match_data_create_from_pattern(re->code, memory);
  re->limits = pcre2_match_context_create(memory);
  if (re->starved) return out_of_memory(re->cx);
  pcre2_set_match_limit(re->limits, STEP_LIMIT);
  pcre2_set_heap_limit(re->limits, STACK_LIMIT_KB);
  re->match = (udf_match){.offsets = pcre2_get_ovector_pointer(re->data),
                          .group_count = pcre2_get_ovector_count(re->data) - 1,
                          .find_group = find_group,
                          .regex = re->code};
  return UDF_OK;
}

static udf_status prepare_regex(udf_context *cx, udf_str java, void *object) {
  regex *re = object;
  *re = (regex){.cx = cx, .java = java, .match.offsets = re->plain_offsets};
  if (udf_regex_from_java(cx, java, &re->source)) return UDF_ERROR;
  if (re->source.plain.text.size) return UDF_OK;
  pcre2_general_context *memory = pcre2_general_context_create(allocate_block, release_block, re);
  if (!memory) return out_of_memory(cx);
  udf_status status = compile(re, memory);
  pcre2_general_context_free(memory);
  return status;
}

static void drop_regex(udf_context *cx, void *object) {
  regex *re = object;
  re->cx = cx;
  pcre2_match_context_free(re->limits);
  pcre2_match_data_free(re->data);
  pcre2_code_free(re->code);
  udf_string_drop(cx, &re->source.pattern);
  udf_string_drop(cx, &re->source.plain);
}

static regex *regex_for(udf_context *cx, udf_str pattern, udf_str text) {
  static const udf_preparer preparer = {sizeof(regex), prepare_regex, drop_regex};
  regex *re = udf_prepared(cx, &preparer, pattern);
  if (!re) return NULL;
  re->cx = cx;
  re->match.text = text.size ? text : UDF_STR("");
  return re;
}

// ---- Matching ----

static udf_status prepare_stack(udf_context *cx, udf_str unused, void *object) {
  (void)unused;
  pcre2_jit_stack **stack = object;
  *stack = pcre2_jit_stack_create((size_t)64 * 1024, (size_t)STACK_LIMIT_KB * 1024, NULL);
  return *stack ? UDF_OK : out_of_memory(cx);
}

static void drop_stack(udf_context *cx, void *object) {
  (void)cx;
  pcre2_jit_stack_free(*(pcre2_jit_stack **)object);
}

static inline int attempt(const regex *re, size_t start) {
  udf_str text = re->match.text;
  return (re->jitted ? pcre2_jit_match : pcre2_match)(
      re->code, (PCRE2_SPTR)text.data, text.size, start, PCRE2_NO_UTF_CHECK, re->data, re->limits);
}

static inline udf_status run(regex *re, size_t start, bool *found) {
  static const udf_preparer stack_preparer = {sizeof(void *), prepare_stack, drop_stack};
  int outcome = attempt(re, start);
  if (UDF_UNLIKELY(outcome == PCRE2_ERROR_JIT_STACKLIMIT)) {
    pcre2_jit_stack **stack = udf_prepared(re->cx, &stack_preparer, UDF_STR(""));
    if (!stack) return UDF_ERROR;
    pcre2_jit_stack_assign(re->limits, NULL, *stack);
    outcome = attempt(re, start);
  }
  *found = outcome >= 0;
  return outcome >= PCRE2_ERROR_NOMATCH ? UDF_OK : fail_with_code(re, outcome);
}

// PCRE2 cannot be interrupted, so each call may only try the starts in one stretch of a long text.
static udf_status run_in_stretches(regex *re, size_t start, bool *found) {
  udf_str text = re->match.text;
  udf_status status = UDF_OK;
  for (*found = false; !status && !*found && start <= text.size;) {
    size_t last = start + POLL_DISTANCE;
    while (last < text.size && udf_utf8_is_continuation(text.data[last])) last++;
    pcre2_set_offset_limit(re->limits, last < text.size ? last : PCRE2_UNSET);
    status = run(re, start, found);
    if (!status && !*found) status = udf_poll_now(re->cx);
    start = last < text.size ? last : text.size + 1;
  }
  pcre2_set_offset_limit(re->limits, PCRE2_UNSET);
  return status;
}

// Looks for a match from `start` on, which may be past the end, and leaves it in `re->match`.
static inline udf_status find(regex *re, size_t start, bool *found) {
  udf_str text = re->match.text;
  *found = false;
  if (start > text.size) return UDF_OK;
  if (!re->code) {
    int64_t at = udf_find(text, re->source.plain.text, (int64_t)start);
    re->plain_offsets[0] = (size_t)at;
    re->plain_offsets[1] = (size_t)at + re->source.plain.text.size;
    *found = at >= 0;
    return UDF_OK;
  }
  if (text.size - start > POLL_DISTANCE && !re->source.uses_search_start)
    return run_in_stretches(re, start, found);
  return run(re, start, found);
}

// As in Java, the search goes on one character later after an empty match.
static size_t next_start(const udf_match *match) {
  size_t end = match->offsets[1];
  if (end > match->offsets[0]) return end;
  return end + (end < match->text.size ? udf_utf8_width(match->text.data[end]) : 1);
}

static udf_status check_group(const regex *re, int32_t group) {
  if (group >= 0 && (size_t)group <= re->match.group_count) return UDF_OK;
  return udf_fail(re->cx,
                  "the regular expression '%.*s' has no group %ld; the last is %zu, and 0 is "
                  "the whole match",
                  UDF_QUOTE(re->java), (long)group, re->match.group_count);
}

// ---- The library's functions ----

udf_status udf_rlike(udf_context *cx, udf_str text, udf_str pattern, bool *result) {
  regex *re = regex_for(cx, pattern, text);
  return re ? find(re, 0, result) : UDF_ERROR;
}

udf_status udf_regexp_extract(udf_context *cx, udf_str text, udf_str pattern, int32_t group,
                              udf_str *result) {
  bool found = false;
  regex *re = regex_for(cx, pattern, text);
  if (!re || find(re, 0, &found) || (found && check_group(re, group))) return UDF_ERROR;
  *result = found ? udf_match_group(&re->match, (size_t)group) : udf_str_of(text.data, 0);
  return UDF_OK;
}

udf_status udf_regexp_replace(udf_context *cx, udf_str text, udf_str pattern, udf_str replacement,
                              udf_string *result) {
  regex *re = regex_for(cx, pattern, text);
  if (!re) return UDF_ERROR;
  result->text.size = 0;
  size_t copied = 0;
  for (size_t start = 0;; start = next_start(&re->match)) {
    bool found = false;
    if (udf_poll(cx) || find(re, start, &found)) return UDF_ERROR;
    if (!found) return udf_string_append(cx, result, udf_str_from(text, copied));
    if (udf_string_append(cx, result, udf_str_between(text, copied, re->match.offsets[0])) ||
        udf_append_replacement(cx, result, replacement, &re->match))
      return UDF_ERROR;
    copied = re->match.offsets[1];
  }
}

udf_status udf_regexp_groups(udf_context *cx, udf_str text, udf_str pattern, const udf_type *type,
                             void *groups, bool *result) {
  regex *re = regex_for(cx, pattern, text);
  if (!re || find(re, 0, result)) return UDF_ERROR;
  udf_clear(type, groups);
  for (size_t i = 0; *result && i <= re->match.group_count; i++) {
    if (udf_array_push(cx, type, groups)) return UDF_ERROR;
    void *record = udf_array_record(type, groups, i);
    udf_string *group = udf_field_put(type->fields, record, udf_match_has_group(&re->match, i));
    if (udf_string_set(cx, group, udf_match_group(&re->match, i))) return UDF_ERROR;
  }
  return UDF_OK;
}

udf_status udf_regexp_next(udf_context *cx, udf_str text, udf_str pattern, int32_t group,
                           int64_t *search, int64_t *start, int64_t *end, bool *result) {
  regex *re = regex_for(cx, pattern, text);
  if (!re || find(re, (size_t)*search, result)) return UDF_ERROR;
  if (!*result) return UDF_OK;
  if (check_group(re, group)) return UDF_ERROR;
  bool took_part = udf_match_has_group(&re->match, (size_t)group);
  *start = took_part ? (int64_t)re->match.offsets[2 * group] : 0;
  *end = took_part ? (int64_t)re->match.offsets[2 * group + 1] : 0;
  *search = (int64_t)next_start(&re->match);
  return UDF_OK;
}
