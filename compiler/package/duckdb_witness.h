// duckdb_witness.h: how a macro tells DuckDB the type of an erased function's result. It gives
// cast_to_type an expression that has that type, made of the macro's arguments and never evaluated.
#ifndef UDFC_DUCKDB_WITNESS_H
#define UDFC_DUCKDB_WITNESS_H
#include "package/offer.h"

// `arguments` has an expression for each. NULL if no erased overload takes that many, or if the
// overloads that do have no witness in common.
const char *duckdb_witness(Arena *arena, const Overloads *overloads, Strings arguments);

#endif
