// udf_call.c: the storage of a call, which is one block, and the arguments that hosts leave out.
#include "udf_call.h"

#include <stdio.h>

#include "udf_error.h"
#include "udf_records.h"
#include "udf_string.h"
#include "udf_value.h"

bool udf_is_variadic(const udf_function *function) {
  return function->parameter_count && function->parameters[function->parameter_count - 1].variadic;
}

size_t udf_fixed_count(const udf_function *function) {
  return function->parameter_count - udf_is_variadic(function);
}

size_t udf_required_count(const udf_function *function) {
  size_t count = udf_fixed_count(function);
  while (count && function->parameters[count - 1].default_value) count--;
  return count;
}

bool udf_accepts_count(const udf_function *function, size_t argument_count) {
  return argument_count >= udf_required_count(function) &&
         (argument_count <= function->parameter_count || udf_is_variadic(function));
}

size_t udf_listed_count(const udf_function *function) {
  size_t count = function->parameter_count;
  bool room = udf_is_variadic(function) && count < UDF_LISTED_ARGUMENT_LIMIT;
  return room ? UDF_LISTED_ARGUMENT_LIMIT : count;
}

const udf_parameter *udf_argument_parameter(const udf_function *function, size_t index) {
  size_t last = function->parameter_count - 1;
  return &function->parameters[index < last ? index : last];
}

const udf_type *udf_argument_type(const udf_function *function, size_t index) {
  const udf_parameter *parameter = udf_argument_parameter(function, index);
  return parameter->variadic ? parameter->type->fields[0].type : parameter->type;
}

bool udf_argument_is_nullable(const udf_function *function, size_t index) {
  const udf_parameter *parameter = udf_argument_parameter(function, index);
  if (udf_takes_columns(parameter)) return true;
  return parameter->variadic ? parameter->type->fields[0].flag_offset != 0 : parameter->nullable;
}

bool udf_keeps_state(const udf_function *function) {
  return function->kind != UDF_AGGREGATE && function->state;
}

// Hands out aligned pieces of a block. With no block it only adds up their sizes.
typedef struct block_layout {
  char *block;
  size_t size;
} block_layout;

static void *take(block_layout *layout, size_t size) {
  void *piece = layout->block ? layout->block + layout->size : NULL;
  layout->size += (size + 7) / 8 * 8;
  return piece;
}

// The first parameter whose value is not simply one of the host's arguments.
static size_t first_filled(const udf_call *call) {
  size_t fixed = udf_fixed_count(call->function);
  return call->count < fixed ? call->count : fixed;
}

static void lay_out(udf_call *call, block_layout *layout) {
  const udf_function *function = call->function;
  size_t parameters = function->parameter_count;
  call->given = take(layout, call->count * sizeof(void *));
  call->types = take(layout, call->count * sizeof(void *));
  call->storage = take(layout, call->count * sizeof(void *));
  call->filled = take(layout, parameters * sizeof(void *));
  call->arguments =
      first_filled(call) == parameters ? call->given : take(layout, parameters * sizeof(void *));
  for (size_t i = 0; i < call->count; i++) {
    const udf_type *type = udf_argument_type(function, i);
    void *value = take(layout, type->size);
    if (!layout->block) continue;
    call->types[i] = type;
    call->storage[i] = value;
  }
  for (size_t i = first_filled(call); i < parameters; i++) {
    void *value = take(layout, function->parameters[i].type->size);
    if (layout->block) call->filled[i] = value;
  }
  if (function->kind != UDF_TABLE) {
    call->result = take(layout, function->result->size);
    return;
  }
  call->frame = take(layout, function->rows->frame_size);
  if (function->finish) call->finish_frame = take(layout, function->finish->frame_size);
  call->row = take(layout, function->result->field_count * sizeof(void *));
}

udf_status udf_call_open(udf_context *cx, udf_call *call, const udf_function *function,
                         size_t count) {
  *call = (udf_call){0};
  if (!udf_accepts_count(function, count))
    return udf_fail(cx, "wrong number of arguments for %s", function->signature);
  cx->function = function;
  if (!function->state && !cx->memory_limit) cx->memory_limit = UDF_CALL_MEMORY_LIMIT;
  udf_call opened = {.function = function, .count = count};
  block_layout measure = {NULL, 0};
  lay_out(&opened, &measure);
  block_layout layout = {udf_allocate(cx, measure.size), 0};
  if (!layout.block) return UDF_ERROR;
  memset(layout.block, 0, measure.size);
  lay_out(&opened, &layout);
  opened.block_size = measure.size;
  *call = opened;
  return UDF_OK;
}

static void drop_frame(udf_context *cx, const udf_generator *generator, void *frame) {
  if (!frame) return;
  generator->drop(cx, frame);
  memset(frame, 0, generator->frame_size);
}

void udf_call_shrink(udf_context *cx, udf_call *call) {
  const udf_function *function = call->function;
  if (!function) return;
  drop_frame(cx, function->rows, call->frame);
  drop_frame(cx, function->finish, call->finish_frame);
  for (size_t i = 0; i < call->count; i++) udf_drop(cx, call->types[i], call->storage[i]);
  for (size_t i = first_filled(call); i < function->parameter_count; i++)
    udf_drop(cx, function->parameters[i].type, call->filled[i]);
  if (call->result) udf_drop(cx, function->result, call->result);
}

void udf_call_close(udf_context *cx, udf_call *call) {
  udf_call_shrink(cx, call);
  udf_release(cx, call->given, call->block_size); // The block starts with `given`.
  *call = (udf_call){0};
}

static udf_status fill_default(udf_context *cx, udf_call *call, size_t index) {
  bool present = true;
  if (call->function->parameters[index].default_value(cx, call->filled[index], &present))
    return UDF_ERROR;
  call->arguments[index] = present ? call->filled[index] : NULL;
  return UDF_OK;
}

// A null among arguments that allow none makes the whole array null, which skips the call.
static udf_status pack_variadic(udf_context *cx, udf_call *call, size_t index) {
  const udf_type *type = call->function->parameters[index].type;
  const udf_field *element = &type->fields[0];
  udf_array *rest = call->filled[index];
  rest->size = 0;
  call->arguments[index] = NULL;
  for (size_t i = index; i < call->count; i++) {
    const void *value = call->given[i];
    if (!value && !element->flag_offset) return UDF_OK;
    if (udf_array_push(cx, type, rest)) return UDF_ERROR;
    void *storage = udf_field_put(element, udf_array_record(type, rest, i - index), value != NULL);
    if (value && udf_copy(cx, element->type, storage, value)) return UDF_ERROR;
  }
  call->arguments[index] = rest;
  return UDF_OK;
}

udf_status udf_call_fill(udf_context *cx, udf_call *call) {
  size_t given = first_filled(call);
  size_t fixed = udf_fixed_count(call->function);
  for (size_t i = 0; i < given; i++) call->arguments[i] = call->given[i];
  for (size_t i = given; i < fixed; i++)
    if (fill_default(cx, call, i)) return UDF_ERROR;
  return fixed < call->function->parameter_count ? pack_variadic(cx, call, fixed) : UDF_OK;
}

void *udf_value_new(udf_context *cx, const udf_type *type) { return udf_scratch_new(cx, type); }

void udf_value_free(udf_context *cx, const udf_type *type, void *value) {
  if (value) udf_scratch_free(cx, type, value);
}

void *udf_state_new(udf_context *cx, const udf_function *function) {
  cx->function = function;
  void *state = udf_value_new(cx, function->state);
  if (!state || function->init(cx, state) == UDF_OK) return state;
  udf_value_free(cx, function->state, state);
  return NULL;
}

udf_status udf_require_utf8(udf_context *cx, udf_str text, const udf_parameter *parameter) {
  size_t valid = udf_utf8_valid_size(text);
  if (valid == text.size) return UDF_OK;
  return udf_fail(cx, "the argument for `%s` is not valid UTF-8 at byte %lu", parameter->name,
                  (unsigned long)valid + 1);
}

udf_status udf_fail_out_of_range(udf_context *cx, int64_t number, const udf_type *type,
                                 const udf_parameter *parameter) {
  return udf_fail(cx, "%lld, in the argument for `%s`, does not fit %s", (long long)number,
                  parameter->name, type->name);
}

const char *udf_call_error_text(const udf_context *cx, const udf_function *function,
                                char text[UDF_ERROR_TEXT_SIZE]) {
  if (cx->error.file) return udf_error_text(cx, text);
  (void)snprintf(text, UDF_ERROR_TEXT_SIZE, "in %.*s: %s",
                 udf_quoted_size(udf_str_of(function->name, strlen(function->name))),
                 function->name, cx->error.message);
  return text;
}
