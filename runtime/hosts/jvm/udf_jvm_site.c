// udf_jvm_site.c: runs the three kinds of function on values from the wire.
#include "udf_jvm_site.h"

#include "udf_error.h"
#include "udf_memory.h"
#include "udf_serialize.h"
#include "udf_value.h"

enum { ROW_BATCH_BYTES = 16 * 1024 };

udf_status udf_jvm_plan_call(udf_jvm_site *site) {
  site->in.cx = &site->cx;
  if (udf_jvm_bind(&site->in, udf_jvm_module, &site->plan)) return UDF_ERROR;
  return udf_jvm_describe(&site->cx, &site->plan, &site->answer);
}

udf_status udf_jvm_open(udf_jvm_site *site) {
  udf_context *cx = &site->cx;
  const udf_function *function = site->plan.function;
  if (udf_jvm_zones_open(&site->zones, &site->in, &site->plan.pool, udf_jvm_module) ||
      udf_call_open(cx, &site->call, function, site->plan.count))
    return UDF_ERROR;
  if (!function->state) return UDF_OK;
  site->state = udf_state_new(cx, function);
  site->partial = site->state ? udf_value_new(cx, function->state) : NULL;
  return site->partial ? UDF_OK : UDF_ERROR;
}

void udf_jvm_shrink(udf_jvm_site *site) {
  udf_context *cx = &site->cx;
  const udf_function *function = site->call.function;
  if (site->partial && function->kind == UDF_AGGREGATE) {
    udf_drop(cx, function->state, site->state);
    udf_drop(cx, function->state, site->partial);
  }
  udf_call_shrink(cx, &site->call);
  udf_string_drop(cx, &site->answer);
  udf_string_drop(cx, &site->serialised);
  udf_pool_drop(cx);
}

void udf_jvm_close(udf_jvm_site *site) {
  udf_context *cx = &site->cx;
  udf_jvm_shrink(site);
  if (site->state) {
    udf_value_free(cx, site->call.function->state, site->state);
    udf_value_free(cx, site->call.function->state, site->partial);
  }
  udf_call_close(cx, &site->call);
  udf_string_drop(cx, &site->constants);
  udf_context_drop(cx);
  udf_jvm_zones_close(&site->zones);
  udf_types_drop(cx, &site->plan.pool);
  udf_pool_drop(cx);
}

// ---- Arguments ----

// Pig and Spark's catalog do not say which arguments are constants, so every row is checked.
static udf_status check_constant(udf_jvm_site *site, udf_str bytes) {
  udf_str first = site->constants.text;
  size_t offset = site->constants_checked;
  site->constants_checked += bytes.size;
  if (offset == first.size) return udf_string_append(&site->cx, &site->constants, bytes);
  if (bytes.size <= first.size - offset &&
      udf_str_equal(bytes, udf_str_of(first.data + offset, bytes.size)))
    return UDF_OK;
  return udf_fail(&site->cx, "`%s` is const, so its argument must be the same on every row",
                  site->in.parameter->name);
}

static inline udf_status read_arguments(udf_jvm_site *site) {
  udf_call *call = &site->call;
  const udf_function *function = call->function;
  udf_wire *in = &site->in;
  if (UDF_UNLIKELY(in->at < in->end && *in->at == UDF_JVM_ZONE)) {
    in->at++;
    if (udf_jvm_zones_enter(&site->zones, in, &site->plan.pool)) return UDF_ERROR;
  }
  site->constants_checked = 0;
  for (size_t i = 0; i < call->count; i++) {
    const char *start = in->at;
    if (i < function->parameter_count) in->parameter = &function->parameters[i];
    if (udf_wire_read_argument(in, call->types[i], call->storage[i], &call->given[i]))
      return UDF_ERROR;
    if (in->parameter->constant &&
        check_constant(site, udf_str_of(start, (size_t)(in->at - start))))
      return UDF_ERROR;
  }
  return udf_call_bind(&site->cx, call);
}

static udf_status answer_with_result(udf_jvm_site *site, bool has_result) {
  const udf_call *call = &site->call;
  return udf_wire_write(&site->cx, &site->answer, call->function->result,
                        has_result ? call->result : NULL);
}

udf_status udf_jvm_apply(udf_jvm_site *site) {
  udf_call *call = &site->call;
  bool has_result = true;
  if (read_arguments(site) ||
      call->function->call(&site->cx, site->state, call->arguments, call->result, &has_result))
    return UDF_ERROR;
  return answer_with_result(site, has_result);
}

// ---- Aggregates ----

static udf_status read_state(udf_jvm_site *site, void *state) {
  static const udf_parameter partial = {.name = "partial", .type = &udf_type_binary};
  udf_string bytes = {0};
  const void *given = NULL;
  site->in.parameter = &partial;
  if (udf_wire_read_argument(&site->in, partial.type, &bytes, &given)) return UDF_ERROR;
  return udf_deserialize(&site->cx, site->call.function->state, bytes.text, state);
}

static udf_status start_state(udf_jvm_site *site) {
  udf_wire *in = &site->in;
  if (in->at < in->end && *in->at == UDF_JVM_LOG_STATE) {
    in->at++;
    return read_state(site, site->state);
  }
  udf_clear(site->call.function->state, site->state);
  return site->call.function->init(&site->cx, site->state);
}

static udf_status replay_entry(udf_jvm_site *site) {
  const udf_function *function = site->call.function;
  if (*site->in.at++ == UDF_JVM_LOG_ROW) {
    if (read_arguments(site)) return UDF_ERROR;
    return function->iterate(&site->cx, site->state, site->call.arguments);
  }
  udf_jvm_zones_leave(&site->zones, &site->cx);
  if (read_state(site, site->partial)) return UDF_ERROR;
  return function->merge(&site->cx, site->state, site->partial);
}

static udf_status replay_log(udf_jvm_site *site) {
  udf_status status = start_state(site);
  while (!status && site->in.at < site->in.end) status = replay_entry(site);
  udf_jvm_zones_leave(&site->zones, &site->cx);
  return status;
}

udf_status udf_jvm_fold(udf_jvm_site *site) {
  udf_context *cx = &site->cx;
  if (replay_log(site) ||
      udf_serialize(cx, site->call.function->state, site->state, &site->serialised) ||
      udf_wire_write_byte(cx, &site->answer, UDF_JVM_LOG_STATE))
    return UDF_ERROR;
  return udf_wire_write(cx, &site->answer, &udf_type_binary, &site->serialised);
}

udf_status udf_jvm_terminate(udf_jvm_site *site) {
  bool has_result = true;
  if (replay_log(site) ||
      site->call.function->terminate(&site->cx, site->state, site->call.result, &has_result))
    return UDF_ERROR;
  return answer_with_result(site, has_result);
}

// ---- Table functions ----

static udf_status answer_with_row(udf_jvm_site *site) {
  const udf_type *columns = site->call.function->result;
  if (udf_wire_write_byte(&site->cx, &site->answer, UDF_JVM_ROW)) return UDF_ERROR;
  for (size_t i = 0; i < columns->field_count; i++)
    if (udf_wire_write(&site->cx, &site->answer, columns->fields[i].type, site->call.row[i]))
      return UDF_ERROR;
  return udf_poll(&site->cx);
}

udf_status udf_jvm_more(udf_jvm_site *site) {
  while (site->generator && site->answer.text.size < ROW_BATCH_BYTES) {
    bool has_row = false;
    if (site->generator->next(&site->cx, site->frame, site->call.row, &has_row) ||
        (has_row && answer_with_row(site)))
      return UDF_ERROR;
    if (!has_row) site->generator = NULL;
  }
  return udf_wire_write_byte(&site->cx, &site->answer,
                             site->generator ? UDF_JVM_MORE : UDF_JVM_END);
}

static udf_status generate(udf_jvm_site *site, const udf_generator *generator, void *frame,
                           const void *const *arguments) {
  site->generator = generator;
  site->frame = frame;
  if (generator) generator->open(frame, site->state, arguments);
  return udf_jvm_more(site);
}

udf_status udf_jvm_process(udf_jvm_site *site) {
  if (read_arguments(site)) return UDF_ERROR;
  return generate(site, site->call.function->rows, site->call.frame, site->call.arguments);
}

udf_status udf_jvm_finish(udf_jvm_site *site) {
  return generate(site, site->call.function->finish, site->call.finish_frame, NULL);
}
