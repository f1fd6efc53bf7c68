// udf_random.c: keeps a generator's state in the context, seeded by the system on first use.
#define _ISOC11_SOURCE 1 // For timespec_get under tcc, which claims only C99.
#include "udf_random.h"

#include <sys/random.h>
#include <time.h>

#include "udf_cache.h"
#include "udf_calendar.h"

udf_status udf_random_bits(udf_context *cx, int64_t *result) {
  static const udf_type state_type = {
      .kind = UDF_BIGINT, .name = "bigint", .size = sizeof(uint64_t), .plain = true};
  uint64_t *state = udf_memo(cx, &state_type);
  if (!state) return UDF_ERROR;
  if (UDF_UNLIKELY(*state == 0) && getentropy(state, sizeof *state) != 0)
    return udf_fail(cx, "the system gave no random seed");
  *result = (int64_t)udf_random_next(state);
  return UDF_OK;
}

int64_t udf_current_timestamp(void) {
  struct timespec now = {0};
  timespec_get(&now, TIME_UTC);
  return now.tv_sec * UDF_SECOND + now.tv_nsec / 1000;
}
