// udf_old_glibc.c: what the runtime calls that glibc 2.17 lacks altogether.
#include <fcntl.h>
#include <sys/random.h>
#include <unistd.h>

int getentropy(void *buffer, size_t length) {
  int source = open("/dev/urandom", O_RDONLY | O_CLOEXEC);
  if (source < 0) return -1;
  ssize_t got = read(source, buffer, length);
  close(source);
  return got == (ssize_t)length ? 0 : -1;
}
