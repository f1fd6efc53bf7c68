// Calls a module's functions on Arrow data.
//
// Arguments come as a record batch: a struct array with a child for each argument, in order.
// A pandas frame's index, which the schema's metadata names, is no argument.
// Results go out as record batches too. Inputs are only borrowed. Outputs belong to the caller,
// who releases them as Arrow prescribes, on any thread, but before unloading this library.
//
// A function that returns int gives 0, or else an errno code after filling `error`. One thread at
// a time may use a call; any number of calls may run at once.
#ifndef UDF_ARROW_H
#define UDF_ARROW_H
#include "udf_arrow_abi.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct udf_arrow_error {
  int64_t row; // The batch's row that failed, counted from 0, or -1.
  char message[1024];
} udf_arrow_error;

// ---- Whole streams ----

// Applies any kind of function to a stream of record batches, as `output` is read. An aggregate
// gives one row. `input` is taken over, whatever the outcome.
int udf_arrow_stream(const char *function, struct ArrowArrayStream *input,
                     struct ArrowArrayStream *output, udf_arrow_error *error);

// ---- Batch by batch ----

typedef struct udf_arrow_call udf_arrow_call;

// Chooses the overload that best fits the arguments' types. NULL on an error.
udf_arrow_call *udf_arrow_open(const char *function, const struct ArrowSchema *arguments,
                               udf_arrow_error *error);
void udf_arrow_close(udf_arrow_call *call);

// The schema of the results. A udf or udaf has one column. A udtf has `input_row`, which says where
// in the batch each row came from, and then its own columns.
int udf_arrow_schema(udf_arrow_call *call, struct ArrowSchema *schema, udf_arrow_error *error);

// A udf: one result for each row. Any state that it keeps lasts until the call is closed.
int udf_arrow_apply(udf_arrow_call *call, const struct ArrowArray *arguments,
                    struct ArrowArray *results, udf_arrow_error *error);

// A udaf. The call holds a state for each group; the caller numbers the groups from 0 and gives
// each row's in `groups`. NULL puts every row in group 0.
int udf_arrow_iterate(udf_arrow_call *call, const struct ArrowArray *arguments,
                      const uint32_t *groups, udf_arrow_error *error);

// The states of the first `group_count` groups, as a record batch with one binary column.
int udf_arrow_serialize(udf_arrow_call *call, uint32_t group_count, struct ArrowSchema *schema,
                        struct ArrowArray *states, udf_arrow_error *error);

// Merges such states, from any process or machine, into groups. A null is passed over.
int udf_arrow_merge(udf_arrow_call *call, const struct ArrowSchema *schema,
                    const struct ArrowArray *states, const uint32_t *groups,
                    udf_arrow_error *error);

// The answers of the first `group_count` groups. The states stay as they are.
int udf_arrow_terminate(udf_arrow_call *call, uint32_t group_count, struct ArrowArray *results,
                        udf_arrow_error *error);

// A udtf. Start a batch, which must then last while its rows are fetched, and fetch until `rows`
// comes back with a NULL `release`. After the last batch, start NULL for the rows of `finish`.
int udf_arrow_start(udf_arrow_call *call, const struct ArrowArray *arguments,
                    udf_arrow_error *error);
int udf_arrow_fetch(udf_arrow_call *call, struct ArrowArray *rows, udf_arrow_error *error);

#ifdef __cplusplus
}
#endif
#endif
