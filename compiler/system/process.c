// process.c: runs other programs, never through a shell.
#include "system/process.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "system/files.h"

void process_add_words(Arena *arena, Strings *command, const char *line) {
  static const char blanks[] = " \t\n";
  for (line += strspn(line, blanks); *line; line += strspn(line, blanks)) {
    size_t size = strcspn(line, blanks);
    PUSH(arena, *command, arena_copy(arena, line, size));
    line += size;
  }
}

// `streams` become the child's first descriptors; -1 stands for /dev/null.
static pid_t start(Arena *arena, Strings command, const int *streams, int count, bool detached) {
  const char **argv = NEW_ARRAY(arena, const char *, command.count + 1);
  memcpy(argv, command.items, command.count * sizeof *argv);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int i = 0; i < count; i++) {
    if (streams[i] < 0)
      posix_spawn_file_actions_addopen(&actions, i, "/dev/null", O_RDWR, 0);
    else
      posix_spawn_file_actions_adddup2(&actions, streams[i], i);
  }
  posix_spawn_file_actions_addclosefrom_np(&actions, count);

  sigset_t blocked;
  sigemptyset(&blocked);
  if (detached) sigaddset(&blocked, SIGHUP);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &blocked);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETSIGMASK | (detached ? POSIX_SPAWN_SETSID : 0));

  pid_t child = -1;
  int reason = posix_spawnp(&child, argv[0], &actions, &attributes, (char **)argv, environ);
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  errno = reason;
  return reason ? -1 : child;
}

static bool succeeds(pid_t child) {
  int status = 0;
  while (waitpid(child, &status, 0) < 0)
    if (errno != EINTR) return false;
  return status == 0;
}

static void collect(int descriptor, Text *text) {
  if (descriptor < 0) return;
  if (lseek(descriptor, 0, SEEK_SET) == 0) descriptor_read(descriptor, text);
  close(descriptor);
}

// The child writes to files in memory, which unlike pipes need no draining while it runs.
ProcessResult process_run(Strings command, Text *output, Text *messages) {
  int output_file = memory_file("", 0);
  int messages_file = messages == output ? output_file : memory_file("", 0);
  pid_t child = -1;
  if (output_file >= 0 && messages_file >= 0)
    child = start(output->arena, command, (int[]){-1, output_file, messages_file}, 3, false);
  int reason = errno;
  ProcessResult result = PROCESS_NOT_STARTED;
  if (child >= 0) result = succeeds(child) ? PROCESS_SUCCEEDED : PROCESS_FAILED;
  collect(output_file, output);
  if (messages != output) collect(messages_file, messages);
  errno = reason;
  return result;
}

pid_t process_start_detached(Arena *arena, Strings command, int input, int output, int held) {
  return start(arena, command, (int[]){input, output, -1, held}, 4, true);
}

size_t process_stack_limit(void) {
  enum { MOST = 64 << 20 };
  struct rlimit limit;
  if (getrlimit(RLIMIT_STACK, &limit) != 0) return 0;
  return limit.rlim_cur / 2 < MOST ? limit.rlim_cur / 2 : MOST;
}
