// jvm_shell.h: runs Hive, Pig or Spark in a JVM of its own, through shell/Shell.java.
#ifndef UDFC_JVM_SHELL_H
#define UDFC_JVM_SHELL_H
#include "package/package.h"

typedef struct ShellAnswer {
  Strings rows;      // JSON arrays.
  const char *error; // The engine's message, or NULL.
} ShellAnswer;

typedef LIST(ShellAnswer) ShellAnswers;

// Gives one answer for each request, a line of JSON. `engine` is a profile of engines.xml, which
// Maven fetches the first time. Files go into the package's folder.
bool jvm_shell_run(Package *package, const char *engine, Strings java_options, Strings requests,
                   ShellAnswers *answers);

#endif
