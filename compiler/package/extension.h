// extension.h: what the targets that write a database's extension have in common.
#ifndef UDFC_EXTENSION_H
#define UDFC_EXTENSION_H
#include "package/offer.h"

// A name in double quotes, and a string in single ones, as standard SQL spells them.
const char *sql_name(Arena *arena, const char *name);
const char *sql_string(Arena *arena, const char *string);

// Whether the engines give two types one SQL type. They drop `?`, and a decimal's digits do not
// tell overloads apart. With `tinyint_is_smallint`, neither do those two.
bool same_sql_type(const udf_type *a, const udf_type *b, bool tinyint_is_smallint);

// Whether one of the lists in compiler/package/taken has this word.
bool word_list_has(const char *list, const char *word);

// Each engine's Refusal.
const char *sqlite_refusal(Arena *arena, const Overloads *overloads);
const char *duckdb_refusal(Arena *arena, const Overloads *overloads);
const char *postgres_refusal(Arena *arena, const Overloads *overloads);

// The refusals that hold for all three engines. `built_ins` names a list of words.
const char *extension_refusal(Arena *arena, const Overloads *overloads, const char *built_ins);

// Whether an engine can declare the results of a name's erased overloads.
typedef bool Erasable(Arena *arena, const Overloads *overloads);

// If it cannot, the name is left with its compiled overloads and a warning, or is refused if it has
// none.
const char *extension_erasure_refusal(Arena *arena, const Overloads *overloads,
                                      Erasable *is_erasable);
void extension_keep_compiled(Package *package, const char *host, Offer offer,
                             Erasable *is_erasable);

// The refusal for two overloads that an engine cannot tell apart.
const char *extension_clash(Arena *arena, const udf_function *a, const udf_function *b);

// An expression for a pointer to this place in the module's table.
const char *extension_place(const Package *package, const udf_function *const *place);

// Starts the C that joins the module to the adapter in `header`.
Text extension_source(const Package *package, const char *header);

// Adds statements that declare `offered`, the list in udf_offered.h.
void extension_put_offered(Text *source, const Package *package, Offer offer);

// Adds the source to the library and compiles it.
bool extension_compile(Package *package, SharedLibrary *library, const Text *source, Text *image);

#endif
