// udf_prefetch.h: asks for the memory that a query's groups and sorted rows are about to need.
// Waiting for it row by row takes several times as long as all the rest. Nothing here changes a
// value.
#ifndef UDF_PREFETCH_H
#define UDF_PREFETCH_H
#include "udf_module.h"

// The rows that one call looks ahead for.
enum { UDF_PREFETCH_ROWS = 256 };

// The entries for the rows from `first` on. `columns` points at a udf_column for each of the
// `count` parts of the map's key.
void udf_prefetch_groups(const udf_type *type, const udf_map *groups, const void *const *columns,
                         size_t count, size_t first, size_t end);

// The entries for the keys of `later`, from its entry `first` on.
void udf_prefetch_merge(const udf_type *type, const udf_map *groups, const udf_map *later,
                        size_t first);

// The structs at these addresses and their strings, from `first` on.
void udf_prefetch_rows(const udf_type *type, const char *const *rows, size_t first, size_t end);

#endif
