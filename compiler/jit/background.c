// background.c: the work is done by a second udfc, which reads the source from standard input,
// writes the library to standard output and fills the cache. It needs nothing from this process,
// so a run never has to wait for it. It holds the claim on its key, so no other run repeats it.
// Inside another program there is no second udfc, and each poll does what that one would have done.
// It claims no key then, since it may never poll again and would keep other runs waiting.
#include "jit/background.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "jit/jit.h"
#include "jit/optimised.h"
#include "system/files.h"
#include "system/process.h"
#include "udf_clock.h"

// A run that still goes on gains from the code, and would starve a compiler of the lowest priority.
enum { NICENESS_BESIDE_RUN = 2, NICENESS_ALONE = 19 };
enum { USUAL_SECONDS = 120, SECONDS_TO_TIDY_UP = 2 };

// ---- In the second process, which leads a process group with the compiler in it ----

static volatile sig_atomic_t has_cache, is_stopping;

static void stop_group(int signal) {
  (void)signal;
  kill(-getpid(), is_stopping ? SIGKILL : SIGTERM);
  is_stopping = true;
  alarm(SECONDS_TO_TIDY_UP);
}

// Linux may share time out among sessions first, and then only a session's own niceness counts.
static void go_on_alone(int signal) {
  if (!has_cache) stop_group(signal);
  setpriority(PRIO_PGRP, (id_t)getpid(), NICENESS_ALONE);
  int session = open("/proc/self/autogroup", O_WRONLY | O_CLOEXEC);
  if (session < 0) return;
  (void)!write(session, "19", 2);
  close(session);
}

static void outlast_compiler(int signal) { (void)signal; }

static unsigned time_limit(void) {
  const char *text = getenv("UDFC_CC_SECONDS");
  unsigned long seconds = text ? strtoul(text, NULL, 10) : 0;
  return seconds ? (unsigned)seconds : USUAL_SECONDS;
}

static void watch_over_group(void) {
  struct stat claims;
  has_cache = fstat(PROCESS_HELD_DESCRIPTOR, &claims) == 0 && S_ISREG(claims.st_mode);
  (void)!nice(NICENESS_BESIDE_RUN);
  signal(SIGTERM, outlast_compiler);
  signal(SIGALRM, stop_group);
  alarm(time_limit());
  sigaction(SIGHUP, &(struct sigaction){.sa_handler = go_on_alone, .sa_flags = SA_RESTART}, NULL);
  prctl(PR_SET_PDEATHSIG, SIGHUP); // A run that is killed cannot send it.
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
}

int jit_background_main(void) {
  watch_over_group();
  Arena arena = {0};
  Text source = {.arena = &arena};
  Text image = {.arena = &arena};
  Text ignored = {.arena = &arena};
  bool done = !is_stopping && descriptor_read(STDIN_FILENO, &source) &&
              optimised_compile(text_string(&source), (Strings){0}, &image, &ignored) &&
              descriptor_write(STDOUT_FILENO, image.bytes, image.size);
  arena_free(&arena);
  if (is_stopping) stop_group(SIGALRM);
  return !done;
}

// ---- In the run ----

static void finish(Background *work) {
  if (work->claims >= 0) close(work->claims);
  if (work->output >= 0) close(work->output);
  work->stage = BACKGROUND_OVER;
}

// The limit on its processor time holds even if nothing polls again.
static void start_compiler(Background *work, Arena *arena, int input) {
  work->child = process_start_detached(arena, optimised_command(arena), input, work->output, -1);
  work->deadline = udf_clock() + time_limit();
  if (work->child < 0) return;
  prlimit(work->child, RLIMIT_CPU, &(struct rlimit){time_limit(), time_limit()}, NULL);
  setpriority(PRIO_PGRP, (id_t)work->child, getpriority(PRIO_PROCESS, 0) + NICENESS_BESIDE_RUN);
}

static void start_second_udfc(Background *work, Arena *arena, int input) {
  Strings command = {0};
  process_add_words(arena, &command, "/proc/self/exe " JIT_BACKGROUND_ARGUMENT);
  work->child = process_start_detached(arena, command, input, work->output, work->claims);
  if (work->claims >= 0) close(work->claims);
  work->claims = -1;
}

static void start(Background *work, Arena *arena, const char *source) {
  int input = memory_file(source, strlen(source));
  work->output = memory_file("", 0);
  if (input >= 0 && work->output >= 0)
    (work->is_embedded ? start_compiler : start_second_udfc)(work, arena, input);
  if (input >= 0) close(input);
  work->stage = BACKGROUND_RUNNING;
  if (work->child < 0) finish(work);
}

// After a fork, the compiler is not this process's to stop.
static void stop_compiler(const Background *work) {
  enum { PAUSES = 50, PAUSE_MICROSECONDS = 1000 };
  for (int pauses = 0; waitpid(work->child, NULL, pauses > PAUSES ? 0 : WNOHANG) == 0; pauses++) {
    if (pauses % PAUSES == 0) kill(-work->child, pauses ? SIGKILL : SIGTERM);
    usleep(PAUSE_MICROSECONDS);
  }
}

static bool start_if_free(Background *work, const char *source, Text *image) {
  if (work->claims >= 0 && !cache_claim(work->claims, work->key)) return false;
  bool is_cached = cache_find(work->key, image);
  if (is_cached)
    finish(work);
  else
    start(work, image->arena, source);
  return is_cached;
}

static bool collect(Background *work, Text *image) {
  int status = 0;
  pid_t ended = waitpid(work->child, &status, WNOHANG);
  if (ended == 0 && work->is_embedded && udf_clock() > work->deadline) background_abandon(work);
  if (ended == 0) return false;
  bool done = ended > 0 && status == 0 && lseek(work->output, 0, SEEK_SET) == 0 &&
              descriptor_read(work->output, image);
  if (done && work->is_embedded) cache_store(work->key, image);
  finish(work);
  return done;
}

bool background_poll(Background *work, const char *source, Text *image) {
  if (work->stage == BACKGROUND_IDLE)
    *work = (Background){.stage = BACKGROUND_QUEUED,
                         .is_embedded = work->is_embedded,
                         .key = optimised_key(image->arena, source),
                         .claims = work->is_embedded ? -1 : cache_open_claims(image->arena),
                         .output = -1,
                         .child = -1};
  if (work->stage == BACKGROUND_QUEUED) return start_if_free(work, source, image);
  return work->stage == BACKGROUND_RUNNING && collect(work, image);
}

void background_abandon(Background *work) {
  if (work->stage == BACKGROUND_RUNNING && work->is_embedded)
    stop_compiler(work);
  else if (work->stage == BACKGROUND_RUNNING)
    kill(work->child, SIGHUP);
  if (work->stage == BACKGROUND_RUNNING || work->stage == BACKGROUND_QUEUED) finish(work);
}
