// results.c: a stream over batches in memory. Each reader of its schema gets a copy.
#include "library/results.h"

#include <errno.h>
#include <stdlib.h>

#include "udf_error.h"

typedef struct ArrowSchema ArrowSchema;
typedef struct ArrowArray ArrowArray;
typedef struct ArrowArrayStream ArrowStream;

static udf_status out_of_memory(udf_context *cx) {
  return udf_fail_as(cx, UDF_ERROR_MEMORY, "out of memory");
}

udf_status results_add(udf_context *cx, Results *results, ArrowArray *batch) {
  if (results->count == results->capacity) {
    size_t capacity = 2 * results->capacity + 1;
    ArrowArray *batches = realloc(results->batches, capacity * sizeof *batches);
    if (!batches) {
      batch->release(batch);
      return out_of_memory(cx);
    }
    results->batches = batches;
    results->capacity = capacity;
  }
  results->batches[results->count++] = *batch;
  batch->release = NULL;
  return UDF_OK;
}

void results_drop(Results *results) {
  if (results->schema.release) results->schema.release(&results->schema);
  for (size_t i = results->next; i < results->count; i++)
    results->batches[i].release(&results->batches[i]);
  free(results->batches);
  *results = (Results){0};
}

// ---- The stream ----

static void release_copy(ArrowSchema *schema) {
  for (int64_t i = 0; i < schema->n_children; i++)
    if (schema->children[i]->release) schema->children[i]->release(schema->children[i]);
  free(schema->private_data);
  schema->release = NULL;
}

// One block holds the children, the pointers to them, and the two texts.
static int copy_schema(ArrowSchema *to, const ArrowSchema *from) {
  size_t count = (size_t)from->n_children;
  ArrowSchema *children = malloc(count * (sizeof *children + sizeof(void *)) +
                                 strlen(from->format) + strlen(from->name) + 2);
  if (!children) return ENOMEM;
  ArrowSchema **pointers = (void *)(children + count);
  char *format = (char *)(pointers + count), *name = stpcpy(format, from->format) + 1;
  stpcpy(name, from->name);
  *to = (ArrowSchema){format,
                      name,
                      .flags = from->flags,
                      .children = pointers,
                      .release = release_copy,
                      .private_data = children};
  for (size_t i = 0; i < count; i++, to->n_children++) {
    pointers[i] = &children[i];
    if (copy_schema(pointers[i], from->children[i]) == 0) continue;
    release_copy(to);
    return ENOMEM;
  }
  return 0;
}

static int get_schema(ArrowStream *stream, ArrowSchema *schema) {
  return copy_schema(schema, &((Results *)stream->private_data)->schema);
}

static int get_next(ArrowStream *stream, ArrowArray *batch) {
  Results *results = stream->private_data;
  *batch = results->next < results->count ? results->batches[results->next++] : (ArrowArray){0};
  return 0;
}

static const char *get_last_error(ArrowStream *stream) {
  (void)stream;
  return "out of memory";
}

static void release(ArrowStream *stream) {
  results_drop(stream->private_data);
  free(stream->private_data);
  stream->release = NULL;
}

udf_status results_export(udf_context *cx, Results *results, ArrowStream *stream) {
  Results *moved = malloc(sizeof *moved);
  if (!moved) return out_of_memory(cx);
  *moved = *results;
  *results = (Results){0};
  *stream = (ArrowStream){get_schema, get_next, get_last_error, release, moved};
  return UDF_OK;
}

udf_status check_stream(udf_context *cx, ArrowStream *stream, int code) {
  if (!code) return UDF_OK;
  const char *message = stream->get_last_error(stream);
  return udf_fail(cx, "the input stream failed: %s", message ? message : strerror(code));
}
