// A module's header, which is also its manual.
#include "emit/emitter.h"

static const char rules[] =
    "- Each thread needs a udf_context of its own. Zero it first, and in the end give it to\n"
    "  udf_context_drop. After UDF_ERROR, udf_error_text says what went wrong and where.\n"
    "- Arguments are borrowed for the length of the call. Strings must be valid UTF-8. A value "
    "that\n"
    "  may be null has a `has_` flag, and is ignored when that is false.\n"
    "- Results, states and frames are yours. Zero each before its first use; it then keeps its\n"
    "  buffers, so later calls need not allocate. Free a string with udf_string_drop, and another\n"
    "  result with udf_drop and its udf_type. A result must not overlap an argument.\n"
    "- A state is started by `init`, and freed by `free`. An aggregate's takes rows through\n"
    "  `iterate` and other states through `merge`; `terminate` gives its answer so far.\n"
    "- A table function's `open` borrows its arguments until the last `next`, which puts each "
    "row's\n"
    "  columns in the frame. A frame must not move while it is open. It may be opened again at "
    "any\n"
    "  time, and is freed by `drop`.\n";

typedef struct StateFunction {
  const char *result, *suffix, *before, *qualifier, *after, *body;
} StateFunction;

// Each body is followed by the state's descriptor and the arguments.
static const StateFunction state_functions[] = {
    {"udf_status", "serialize", "return udf_serialize", "const ", ", udf_string *bytes",
     "state, bytes"},
    {"udf_status", "deserialize", "return udf_deserialize", "", ", udf_str bytes", "bytes, state"},
    {"void", "free", "udf_drop", "", "", "state"},
};

static void put_state_heads(Emitter *e, const Instance *instance, bool with_bodies) {
  const char *name = instance_name(e, instance);
  for (size_t i = instance->decl->kind == DECL_UDAF ? 0 : 2; i < COUNT_OF(state_functions); i++) {
    const StateFunction *function = &state_functions[i];
    if (with_bodies) put_blank(e);
    put_line(e, "%s %s_%s(udf_context *cx, %s%s_state *state%s)%s", function->result, name,
             function->suffix, function->qualifier, name, function->after,
             with_bodies ? " {" : ";");
    if (!with_bodies) continue;
    put_line(e, "%s(cx, &%s, %s);", function->before, descriptor_name(e, instance->state),
             function->body);
    put_line(e, "}");
  }
}

void put_state_functions(Emitter *e, const Instance *instance) {
  include(e, instance->decl->kind == DECL_UDAF ? "udf_serialize.h" : "udf.h");
  put_state_heads(e, instance, true);
}

// All that a caller needs to make the arguments and to read and free the result.
static void put_types(Emitter *e, const Offer *offer) {
  const Instance *instance = offer->instance;
  if (instance->state)
    name_struct(e, instance->state, FORMAT(e, "%s_state", instance_name(e, instance)));
  EACH (parameter, instance->parameters) descriptor_name(e, (*parameter)->type);
  if (instance->decl->kind != DECL_UDTF) {
    descriptor_name(e, instance->result);
    return;
  }
  EACH (column, instance->result->fields) descriptor_name(e, column->type);
  frame_type(e, offer->routines[ROLE_ROWS]);
  if (offer->routines[ROLE_FINISH]) frame_type(e, offer->routines[ROLE_FINISH]);
}

static void put_function(Emitter *e, const Offer *offer) {
  static const Role roles[] = {ROLE_INIT,  ROLE_CALL,      ROLE_ROWS,
                               ROLE_MERGE, ROLE_TERMINATE, ROLE_FINISH};
  const Instance *instance = offer->instance;
  put_types(e, offer);
  put_blank(e);
  put_comment(e, instance_signature(e->arena, instance));
  put_comment(e, documentation(e, instance));
  for (size_t i = 0; i < COUNT_OF(roles); i++)
    if (offer->routines[roles[i]]) put_prototypes(e, offer->routines[roles[i]]);
  if (instance->state) put_state_heads(e, instance, false);
}

void put_header(Emitter *e, const Source *spec) {
  Section before = enter_section(e, &e->header);
  e->in_header = true;
  put_comment(
      e,
      FORMAT(e,
             "%s.h: the functions of %s. udfc wrote this file, so change the spec instead.\n\n%s",
             e->module, source_name(spec), rules));
  text_format(e->out,
              "#ifndef UDFC_MODULE_%s\n#define UDFC_MODULE_%s\n#include \"udf_module.h\"\n\n",
              e->module, e->module);
  text_format(e->out,
              "#if UDF_RUNTIME_VERSION != %d\n#error \"%s.h needs the runtime files that udfc "
              "wrote with it\"\n#endif\n\n",
              UDF_RUNTIME_VERSION, e->module);
  text_put(e->out, "#ifdef __cplusplus\nextern \"C\" {\n#endif\n");
  EACH (offer, e->unit->offers) put_function(e, *offer);
  put_blank(e);
  put_comment(e, "Describes all of the above, for code that can host any module.");
  put_line(e, "extern const udf_module %s_module;", e->module);
  text_put(e->out, "\n#ifdef __cplusplus\n}\n#endif\n#endif\n");
  e->in_header = false;
  leave_section(e, before);
}
