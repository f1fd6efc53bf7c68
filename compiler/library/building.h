// building.h: what a module can be packaged for, by the names of `udfc build --target`.
#ifndef UDFC_BUILDING_H
#define UDFC_BUILDING_H
#include "package/package.h"

typedef bool PackageWriter(Package *package);

// NULL for no such target, or no name.
PackageWriter *package_target(const char *name);

#endif
