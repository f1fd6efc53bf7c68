// postgres.h: the steps of the PostgreSQL target, which `udfc test --on` takes one at a time.
#ifndef UDFC_POSTGRES_H
#define UDFC_POSTGRES_H
#include "package/offer.h"
#include "package/postgres_types.h"

typedef struct PostgresExtension {
  PostgresTypes types;
  Text functions; // The SQL that follows the types' declarations.
  Text source;    // The C that defines the symbols which that SQL names.
} PostgresExtension;

// `library` is the path by which the server will find the library.
PostgresExtension postgres_declare(Package *package, Offer offer, const char *library);

// Writes MODULE.so.
bool postgres_write_library(Package *package, const PostgresExtension *extension);

// What pg_config prints for an option such as "--bindir"; or NULL with the reason in the package.
const char *postgres_setting(Package *package, const char *option);

#endif
