// errors.c: an error owns an arena with all its texts. With no memory for that, there is one that
// needs none.
#include "library/errors.h"

#include <inttypes.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/diag.h"

typedef struct OwnedError {
  udfc_error error;
  const char *in_colour;
  Arena arena;
} OwnedError;

static const udfc_error no_memory = {UDFC_ERROR_MEMORY, "out of memory", -1, 0, NULL};

void udfc_error_free(const udfc_error *error) {
  if (!error || error == &no_memory) return;
  OwnedError *owned = (OwnedError *)error;
  arena_free(&owned->arena);
  free(owned);
}

const char *error_in_colour(const udfc_error *error) {
  return ((const OwnedError *)error)->in_colour;
}

bool fail_for_memory(const udfc_error **error) {
  if (error) *error = &no_memory;
  return false;
}

typedef struct Guarded {
  bool (*work)(void *job);
  void *job;
  bool succeeded;
} Guarded;

static void do_work(void *guarded) {
  Guarded *g = guarded;
  g->succeeded = g->work(g->job);
}

bool run_guarded(bool (*work)(void *job), void *job, const udfc_error **error) {
  Guarded guarded = {work, job, false};
  // Both compilers read and write numbers through libc, whatever the program's own locale.
  locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0), own = uselocale(plain);
  const char *reason = arena_guard(do_work, &guarded);
  uselocale(own);
  if (plain) freelocale(plain);
  if (!reason) return guarded.succeeded;
  return reason == arena_out_of_memory ? fail_for_memory(error)
                                       : fail_as(error, UDFC_ERROR_COMPILE, "%s", reason);
}

// What an error is made from: one of the last three.
typedef struct Making {
  OwnedError *owned;
  const Snapshot *files;
  const Diags *diags;
  const udf_error *raised;
  const char *message;
} Making;

static const char *copy_of(Arena *arena, const char *text) {
  return arena_copy(arena, text, strlen(text));
}

// Without its last line feed.
static const char *rendered(Arena *arena, const Diags *diags, bool colour) {
  const char *text = diags_render(diags, colour);
  return arena_copy(arena, text, strlen(text) - (*text != '\0'));
}

static void take_diagnostics(OwnedError *owned, const Diags *diags) {
  Arena *arena = &owned->arena;
  LIST(udfc_diagnostic) all = {0};
  for (const Diag *diag = diags_next(diags, NULL); diag; diag = diags_next(diags, diag)) {
    udfc_diagnostic one = {.message = copy_of(arena, diag->message)};
    const Source *source = diag->span.source;
    if (source)
      one = (udfc_diagnostic){copy_of(arena, source->path), span_line(diag->span),
                              source_column(source, diag->span.start), one.message};
    PUSH(arena, all, one);
  }
  owned->error.text = rendered(arena, diags, false);
  owned->in_colour = rendered(arena, diags, true);
  owned->error.diagnostics = all.items;
  owned->error.diagnostic_count = all.count;
}

// Without the blanks before it; with no source if the line is not known.
static Span span_of_line(Arena *arena, const Snapshot *files, const udf_error *raised) {
  const KeptFile *file = files && raised->file ? snapshot_find_by_name(files, raised->file) : NULL;
  const Source *source =
      file ? source_new(arena, file->path, file->text, (uint32_t)file->size) : NULL;
  if (!source || raised->line < 1 || (size_t)raised->line > source->line_starts.count)
    return (Span){0};
  Span line = source_line_span(source, source->line_starts.items[raised->line - 1]);
  line.start += (uint32_t)strspn(source->text + line.start, " \t");
  return line;
}

static void take_raised(const Making *m) {
  Arena *arena = &m->owned->arena;
  const udf_error *raised = m->raised;
  Diags diags = {.arena = arena};
  Span span = span_of_line(arena, m->files, raised);
  const char *inside = raised->function ? arena_format(arena, "in %s: ", raised->function) : "";
  Diag *diag = diag_error(&diags, span, "%s%s", inside, raised->message);
  if (m->owned->error.row >= 0) diag_note(diag, "at row %" PRId64, m->owned->error.row);
  take_diagnostics(m->owned, &diags);
  if (!span.source) m->owned->error.text += strlen("error: ");
}

static void make(void *making) {
  const Making *m = making;
  if (m->diags)
    take_diagnostics(m->owned, m->diags);
  else if (m->raised)
    take_raised(m);
  else
    m->owned->error.text = copy_of(&m->owned->arena, m->message);
}

static bool fail_making(const udfc_error **error, udfc_error_kind kind, int64_t row, Making m) {
  if (!error) return false;
  m.owned = calloc(1, sizeof *m.owned);
  if (!m.owned) return fail_for_memory(error);
  m.owned->error = (udfc_error){.kind = kind, .row = row};
  *error = &m.owned->error;
  if (!arena_guard(make, &m)) return false;
  udfc_error_free(*error);
  return fail_for_memory(error);
}

bool fail_as(const udfc_error **error, udfc_error_kind kind, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *message = NULL;
  int size = vasprintf(&message, format, arguments);
  va_end(arguments);
  if (size < 0) return fail_for_memory(error);
  fail_making(error, kind, -1, (Making){.message = message});
  free(message);
  return false;
}

bool fail_with_diagnostics(const udfc_error **error, Compilation *compilation) {
  return fail_making(error, UDFC_ERROR_COMPILE, -1,
                     (Making){.diags = compilation_diags(compilation)});
}

bool fail_as_context(const udfc_error **error, udfc_error_kind kind, const udf_context *cx,
                     const Snapshot *files, int64_t row) {
  if (cx->error.kind == UDF_ERROR_MEMORY) kind = UDFC_ERROR_MEMORY;
  if (cx->error.kind == UDF_ERROR_CANCELLED) kind = UDFC_ERROR_CANCELLED;
  return fail_making(error, kind, row, (Making){.files = files, .raised = &cx->error});
}
