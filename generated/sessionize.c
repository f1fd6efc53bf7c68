// sessionize.c: written by udfc from sessionize.udf. Do not edit.
#include "sessionize.h"

#include "udf.h"
#include "udf_calendar.h"
#include "udf_checked.h"
#include "udf_datetime.h"
#include "udf_error.h"
#include "udf_string.h"
#include "udf_value.h"

// udf session_number(visitor: string, time: timestamp, const gap: int = 1800) -> int
udf_status sessionize_session_number_init(udf_context *cx, sessionize_session_number_state *state) {
  (void)cx;
  state->is_started = false;
  return UDF_OK;
}

static udf_status sessionize_session_number_start(udf_context *cx,
                                                  sessionize_session_number_state *state,
                                                  int32_t gap) {
  (void)cx;
  state->gap = gap;
  state->has_last_visitor = false;
  state->last_second = 0;
  state->number = 0;
  state->is_started = true;
  return UDF_OK;
}

udf_status sessionize_session_number(udf_context *cx, sessionize_session_number_state *state,
                                     udf_str visitor, int64_t time, int32_t gap, int32_t *result) {
  if (!state->is_started && sessionize_session_number_start(cx, state, gap)) goto failed_at_4;
  int64_t second = udf_floor_div(udf_same_micros(time), 1000000);
  if (!state->has_last_visitor || !udf_str_equal(visitor, state->last_visitor.text)) {
    state->number = 1;
  } else {
    int64_t difference = 0;
    if (udf_sub_i64(cx, second, state->last_second, &difference)) goto failed_at_11;
    if (difference > (int64_t)gap && udf_add_i32(cx, state->number, 1, &state->number))
      goto failed_at_12;
  }
  if (udf_string_set(cx, &state->last_visitor, visitor)) goto failed_at_14;
  state->has_last_visitor = true;
  state->last_second = second;
  *result = state->number;
  return UDF_OK;

failed_at_4:
  return udf_failed_at(cx, "session_number", "sessionize.udf", 4);
failed_at_11:
  return udf_failed_at(cx, "session_number", "sessionize.udf", 11);
failed_at_12:
  return udf_failed_at(cx, "session_number", "sessionize.udf", 12);
failed_at_14:
  return udf_failed_at(cx, "session_number", "sessionize.udf", 14);
}

static const udf_field sessionize_session_number_state_type_fields[] = {
  {"last_visitor", &udf_type_string, offsetof(sessionize_session_number_state, last_visitor),
   offsetof(sessionize_session_number_state, has_last_visitor)},
  {"last_second", &udf_type_bigint, offsetof(sessionize_session_number_state, last_second), 0},
  {"number", &udf_type_int, offsetof(sessionize_session_number_state, number), 0},
  {"gap", &udf_type_int, offsetof(sessionize_session_number_state, gap), 0},
  {"is started", &udf_type_boolean, offsetof(sessionize_session_number_state, is_started), 0},
};

static const udf_type sessionize_session_number_state_type = {
  .kind = UDF_STRUCT,
  .name = "struct<last_visitor: string?, last_second: bigint, number: int, gap: int, `is started`: boolean>",
  .size = sizeof(sessionize_session_number_state),
  .stride = sizeof(sessionize_session_number_state),
  .field_count = 5,
  .fields = sessionize_session_number_state_type_fields,
};

void sessionize_session_number_free(udf_context *cx, sessionize_session_number_state *state) {
  udf_drop(cx, &sessionize_session_number_state_type, state);
}

// udtf sessionize(visitor: string, time: timestamp, const gap: int = 1800) -> (who: string, began: timestamp, ended: timestamp, hits: int)
udf_status sessionize_sessionize_init(udf_context *cx, sessionize_sessionize_state *state) {
  (void)cx;
  state->is_started = false;
  return UDF_OK;
}

static udf_status sessionize_sessionize_start(udf_context *cx, sessionize_sessionize_state *state,
                                              int32_t gap) {
  (void)cx;
  state->gap = gap;
  state->has_open = false;
  state->is_started = true;
  return UDF_OK;
}

static const udf_field sessionize_session_type_fields[] = {
  {"visitor", &udf_type_string, offsetof(sessionize_session, visitor), 0},
  {"began", &udf_type_timestamp, offsetof(sessionize_session, began), 0},
  {"ended", &udf_type_timestamp, offsetof(sessionize_session, ended), 0},
  {"hits", &udf_type_int, offsetof(sessionize_session, hits), 0},
};

static const udf_type sessionize_session_type = {
  .kind = UDF_STRUCT,
  .name = "struct<visitor: string, began: timestamp, ended: timestamp, hits: int>",
  .size = sizeof(sessionize_session),
  .stride = sizeof(sessionize_session),
  .field_count = 4,
  .fields = sessionize_session_type_fields,
};

void sessionize_sessionize_open(sessionize_sessionize_frame *frame,
                                sessionize_sessionize_state *state, udf_str visitor, int64_t time,
                                int32_t gap) {
  frame->resume = 1;
  frame->state = state;
  frame->visitor = visitor;
  frame->time = time;
  frame->gap = gap;
}

udf_status sessionize_sessionize_next(udf_context *cx, sessionize_sessionize_frame *frame,
                                      bool *has_row) {
  udf_status status = UDF_OK;
  if (frame->resume == 0) goto done;
  if (frame->resume == 2) goto resume_2;
  if (!frame->state->is_started && sessionize_sessionize_start(cx, frame->state, frame->gap))
    goto failed_at_22;
  if (frame->state->has_open) {
    bool all_hold = udf_str_equal(frame->state->open.visitor.text, frame->visitor);
    if (all_hold) {
      int64_t t = frame->state->open.ended;
      int64_t difference = 0;
      if (udf_sub_i64(cx, udf_floor_div(udf_same_micros(frame->time), 1000000),
                      udf_floor_div(udf_same_micros(t), 1000000), &difference))
        goto failed_at_27;
      all_hold = difference <= (int64_t)frame->gap;
    }
    if (all_hold) {
      frame->state->open.ended = frame->time;
      if (udf_add_i32(cx, frame->state->open.hits, 1, &frame->state->open.hits)) goto failed_at_29;
      goto done;
    }
    frame->who = frame->state->open.visitor.text;
    frame->began = frame->state->open.began;
    frame->ended = frame->state->open.ended;
    frame->hits = frame->state->open.hits;
    frame->resume = 2;
    *has_row = true;
    return UDF_OK;
resume_2:;
  }
  frame->built.visitor.text = frame->visitor;
  frame->built.began = frame->time;
  frame->built.ended = frame->time;
  frame->built.hits = 1;
  if (udf_copy(cx, &sessionize_session_type, &frame->state->open, &frame->built)) goto failed_at_34;
  frame->state->has_open = true;
done:
  frame->resume = 0;
  *has_row = false;
  return status;

failed_at_22:
  status = udf_failed_at(cx, "sessionize", "sessionize.udf", 22);
  goto done;
failed_at_27:
  status = udf_failed_at(cx, "sessionize", "sessionize.udf", 27);
  goto done;
failed_at_29:
  status = udf_failed_at(cx, "sessionize", "sessionize.udf", 29);
  goto done;
failed_at_34:
  status = udf_failed_at(cx, "sessionize", "sessionize.udf", 34);
  goto done;
}

void sessionize_sessionize_drop(udf_context *cx, sessionize_sessionize_frame *frame) {
  (void)cx;
  frame->resume = 0;
}

void sessionize_sessionize_finish_open(sessionize_sessionize_finish_frame *frame,
                                       sessionize_sessionize_state *state) {
  frame->resume = 1;
  frame->state = state;
}

udf_status sessionize_sessionize_finish_next(udf_context *cx,
                                             sessionize_sessionize_finish_frame *frame,
                                             bool *has_row) {
  (void)cx;
  if (frame->resume == 0) goto done;
  if (frame->resume == 2) goto resume_2;
  if (!frame->state->is_started) goto done;
  if (frame->state->has_open) {
    frame->who = frame->state->open.visitor.text;
    frame->began = frame->state->open.began;
    frame->ended = frame->state->open.ended;
    frame->hits = frame->state->open.hits;
    frame->resume = 2;
    *has_row = true;
    return UDF_OK;
resume_2:;
  }
done:
  frame->resume = 0;
  *has_row = false;
  return UDF_OK;
}

void sessionize_sessionize_finish_drop(udf_context *cx, sessionize_sessionize_finish_frame *frame) {
  (void)cx;
  frame->resume = 0;
}

static const udf_field sessionize_sessionize_state_type_fields[] = {
  {"open", &sessionize_session_type, offsetof(sessionize_sessionize_state, open),
   offsetof(sessionize_sessionize_state, has_open)},
  {"gap", &udf_type_int, offsetof(sessionize_sessionize_state, gap), 0},
  {"is started", &udf_type_boolean, offsetof(sessionize_sessionize_state, is_started), 0},
};

static const udf_type sessionize_sessionize_state_type = {
  .kind = UDF_STRUCT,
  .name = "struct<open: struct<visitor: string, began: timestamp, ended: timestamp, hits: int>?, gap: int, `is started`: boolean>",
  .size = sizeof(sessionize_sessionize_state),
  .stride = sizeof(sessionize_sessionize_state),
  .field_count = 3,
  .fields = sessionize_sessionize_state_type_fields,
};

void sessionize_sessionize_free(udf_context *cx, sessionize_sessionize_state *state) {
  udf_drop(cx, &sessionize_sessionize_state_type, state);
}

// ---- For hosts; see udf_module.h ----

// fn default_gap() -> int
static udf_status sessionize_default_gap(udf_context *cx, int32_t *result) {
  (void)cx;
  *result = 1800;
  return UDF_OK;
}

static udf_status sessionize_session_number_init_entry(udf_context *cx, void *state) {
  return sessionize_session_number_init(cx, state);
}

static udf_status sessionize_session_number_call_entry(udf_context *cx, void *state,
                                                       const void *const *arguments, void *result,
                                                       bool *has_result) {
  *has_result = arguments[0] != NULL && arguments[1] != NULL && arguments[2] != NULL;
  if (!*has_result) return UDF_OK;
  return sessionize_session_number(cx, state, *(const udf_str *)arguments[0],
                                   *(const int64_t *)arguments[1], *(const int32_t *)arguments[2],
                                   result);
}

static udf_status sessionize_session_number_call_batch_entry(udf_context *cx, void *state,
    udf_batch *batch, void *results, bool *has_results) {
  int32_t *out = results;
  size_t row = batch->row, size = batch->size;
  const udf_str *in_0 = batch->columns[0].values;
  const int64_t *in_1 = batch->columns[1].values;
  const int32_t *in_2 = batch->columns[2].values;
  const bool *present_0 = batch->columns[0].present;
  const bool *present_1 = batch->columns[1].present;
  const bool *present_2 = batch->columns[2].present;
  for (; row < size; row++) {
    has_results[row] = udf_is_present(present_0, row) && udf_is_present(present_1, row) &&
        udf_is_present(present_2, row);
    if (has_results[row] && sessionize_session_number(cx, state, in_0[row], in_1[row], in_2[row],
                                                      &out[row]))
      break;
  }
  batch->row = row;
  return row < size ? UDF_ERROR : UDF_OK;
}

static udf_status sessionize_default_gap_entry(udf_context *cx, void *result, bool *has_result) {
  *has_result = true;
  return sessionize_default_gap(cx, result);
}

static const udf_parameter sessionize_session_number_parameters[] = {
  {.name = "visitor", .type = &udf_type_string},
  {.name = "time", .type = &udf_type_timestamp},
  {.name = "gap", .type = &udf_type_int, .constant = true,
   .default_value = sessionize_default_gap_entry},
};

static const udf_function sessionize_session_number_function = {
  .kind = UDF_SCALAR,
  .name = "session_number",
  .signature = "udf session_number(visitor: string, time: timestamp, const gap: int = 1800) -> int",
  .documentation = "The number of the visitor's session, from 1. A new one starts after more than `gap` idle seconds.",
  .deterministic = true,
  .parameter_count = 3,
  .parameters = sessionize_session_number_parameters,
  .result = &udf_type_int,
  .state = &sessionize_session_number_state_type,
  .init = sessionize_session_number_init_entry,
  .call = sessionize_session_number_call_entry,
  .call_batch = sessionize_session_number_call_batch_entry,
};

// fn default_gap() -> int
static udf_status sessionize_default_gap_2(udf_context *cx, int32_t *result) {
  (void)cx;
  *result = 1800;
  return UDF_OK;
}

// struct<who: string, began: timestamp, ended: timestamp, hits: int>
typedef struct sessionize_sessionize_row {
  udf_string who;
  int64_t began;
  int64_t ended;
  int32_t hits;
} sessionize_sessionize_row;

static const udf_field sessionize_sessionize_row_type_fields[] = {
  {"who", &udf_type_string, offsetof(sessionize_sessionize_row, who), 0},
  {"began", &udf_type_timestamp, offsetof(sessionize_sessionize_row, began), 0},
  {"ended", &udf_type_timestamp, offsetof(sessionize_sessionize_row, ended), 0},
  {"hits", &udf_type_int, offsetof(sessionize_sessionize_row, hits), 0},
};

static const udf_type sessionize_sessionize_row_type = {
  .kind = UDF_STRUCT,
  .name = "struct<who: string, began: timestamp, ended: timestamp, hits: int>",
  .size = sizeof(sessionize_sessionize_row),
  .stride = sizeof(sessionize_sessionize_row),
  .field_count = 4,
  .fields = sessionize_sessionize_row_type_fields,
};

static udf_status sessionize_sessionize_init_entry(udf_context *cx, void *state) {
  return sessionize_sessionize_init(cx, state);
}

static void sessionize_sessionize_open_entry(void *frame, void *state,
                                             const void *const *arguments) {
  ((sessionize_sessionize_frame *)frame)->resume = 0;
  if (!arguments[0] || !arguments[1] || !arguments[2]) return;
  sessionize_sessionize_open(frame, state, *(const udf_str *)arguments[0],
                             *(const int64_t *)arguments[1], *(const int32_t *)arguments[2]);
}

static udf_status sessionize_sessionize_next_entry(udf_context *cx, void *any_frame,
                                                   const void **row, bool *has_row) {
  sessionize_sessionize_frame *frame = any_frame;
  if (sessionize_sessionize_next(cx, frame, has_row)) return UDF_ERROR;
  row[0] = &frame->who;
  row[1] = &frame->began;
  row[2] = &frame->ended;
  row[3] = &frame->hits;
  return UDF_OK;
}

static void sessionize_sessionize_drop_entry(udf_context *cx, void *frame) {
  sessionize_sessionize_drop(cx, frame);
}

static const udf_generator sessionize_sessionize_generator = {
  .frame_size = sizeof(sessionize_sessionize_frame),
  .open = sessionize_sessionize_open_entry,
  .next = sessionize_sessionize_next_entry,
  .drop = sessionize_sessionize_drop_entry,
};

static void sessionize_sessionize_finish_open_entry(void *frame, void *state,
                                                    const void *const *arguments) {
  (void)arguments;
  sessionize_sessionize_finish_open(frame, state);
}

static udf_status sessionize_sessionize_finish_next_entry(udf_context *cx, void *any_frame,
                                                          const void **row, bool *has_row) {
  sessionize_sessionize_finish_frame *frame = any_frame;
  if (sessionize_sessionize_finish_next(cx, frame, has_row)) return UDF_ERROR;
  row[0] = &frame->who;
  row[1] = &frame->began;
  row[2] = &frame->ended;
  row[3] = &frame->hits;
  return UDF_OK;
}

static void sessionize_sessionize_finish_drop_entry(udf_context *cx, void *frame) {
  sessionize_sessionize_finish_drop(cx, frame);
}

static const udf_generator sessionize_sessionize_finish_generator = {
  .frame_size = sizeof(sessionize_sessionize_finish_frame),
  .open = sessionize_sessionize_finish_open_entry,
  .next = sessionize_sessionize_finish_next_entry,
  .drop = sessionize_sessionize_finish_drop_entry,
};

static udf_status sessionize_default_gap_2_entry(udf_context *cx, void *result, bool *has_result) {
  *has_result = true;
  return sessionize_default_gap_2(cx, result);
}

static const udf_parameter sessionize_sessionize_parameters[] = {
  {.name = "visitor", .type = &udf_type_string},
  {.name = "time", .type = &udf_type_timestamp},
  {.name = "gap", .type = &udf_type_int, .constant = true,
   .default_value = sessionize_default_gap_2_entry},
};

static const udf_function sessionize_sessionize_function = {
  .kind = UDF_TABLE,
  .name = "sessionize",
  .signature = "udtf sessionize(visitor: string, time: timestamp, const gap: int = 1800) -> (who: string, began: timestamp, ended: timestamp, hits: int)",
  .documentation = "One row for each session, as soon as it is known to have ended.",
  .deterministic = true,
  .parameter_count = 3,
  .parameters = sessionize_sessionize_parameters,
  .result = &sessionize_sessionize_row_type,
  .state = &sessionize_sessionize_state_type,
  .init = sessionize_sessionize_init_entry,
  .rows = &sessionize_sessionize_generator,
  .finish = &sessionize_sessionize_finish_generator,
};

static const udf_function *const sessionize_functions[] = {
  &sessionize_session_number_function,
  &sessionize_sessionize_function,
};

const udf_module sessionize_module = {UDF_RUNTIME_VERSION, "sessionize", 2, sessionize_functions};
