// surroundings.h: the options that give `run` and `test` a time zone and side files.
#ifndef UDFC_SURROUNDINGS_H
#define UDFC_SURROUNDINGS_H
#include "cli/command.h"

#define SURROUNDINGS_OPTIONS                                                                       \
  {"time-zone", 0, "ZONE", "such as Europe/Paris or +01:00; by default UTC"}, {                    \
    "data", 0, "DIR", "where side files are; by default beside the specs; repeats"                 \
  }

// Where side files are looked for.
Strings data_folders(const Arguments *arguments, Strings specs);

#endif
