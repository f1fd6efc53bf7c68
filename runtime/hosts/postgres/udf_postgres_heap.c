// udf_postgres_heap.c: PostgreSQL's memory, cancellation and errors for a context.
#include "udf_postgres_heap.h"

#include <mb/pg_wchar.h>
#include <miscadmin.h>

static void *allocate(void *memory, size_t size) {
  return MemoryContextAllocExtended(memory, size, MCXT_ALLOC_HUGE | MCXT_ALLOC_NO_OOM);
}

static void release(void *memory, void *block, size_t size) {
  (void)memory;
  (void)size;
  pfree(block);
}

// CHECK_FOR_INTERRUPTS would jump out of the spec's code, so it waits for udf_heap_raise.
static bool cancelled(void *memory) {
  (void)memory;
#if PG_VERSION_NUM >= 170000
  if (TransactionTimeoutPending) return true;
#endif
  return QueryCancelPending || ProcDiePending;
}

// A compiled regex holds machine code, which no memory context knows of.
static void end_heap(void *heap) { udf_context_drop(&((udf_heap *)heap)->cx); }

void udf_heap_start(udf_heap *heap, MemoryContext memory, const udf_function *function) {
  *heap = (udf_heap){
      .cx = {.allocate = allocate, .release = release, .cancelled = cancelled, .user = memory},
      .function = function,
      .on_reset = {.func = end_heap, .arg = heap}};
  MemoryContextRegisterResetCallback(memory, &heap->on_reset);
}

void udf_heap_raise(const udf_heap *heap) {
  static const int codes[] = {[UDF_ERROR_VALUE] = ERRCODE_DATA_EXCEPTION,
                              [UDF_ERROR_MEMORY] = ERRCODE_OUT_OF_MEMORY,
                              [UDF_ERROR_STACK] = ERRCODE_STATEMENT_TOO_COMPLEX,
                              [UDF_ERROR_CANCELLED] = ERRCODE_QUERY_CANCELED};
  CHECK_FOR_INTERRUPTS();
  char text[UDF_ERROR_TEXT_SIZE];
  udf_call_error_text(&heap->cx, heap->function, text);
  const char *message = pg_any_to_server(text, (int)strlen(text), PG_UTF8);
  ereport(ERROR, errcode(codes[heap->cx.error.kind]), errmsg_internal("%s", message));
}
