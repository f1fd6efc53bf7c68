// udf_digest.c: the digests are libmd's.
#include "udf_digest.h"

#include <md5.h>
#include <sha1.h>
#include <sha2.h>

#include "udf_radix.h"

// libmd hands its input to memcpy, which takes no NULL.
static const uint8_t *data_of(udf_str bytes) {
  return (const uint8_t *)(bytes.size ? bytes.data : "");
}

static udf_status set_hex(udf_context *cx, const uint8_t *digest, size_t size, udf_string *result) {
  result->text.size = 0;
  return udf_append_hex(cx, result, udf_str_of((const char *)digest, size), false);
}

udf_status udf_md5(udf_context *cx, udf_str bytes, udf_string *result) {
  uint8_t digest[MD5_DIGEST_LENGTH];
  MD5_CTX state;
  MD5Init(&state);
  MD5Update(&state, data_of(bytes), bytes.size);
  MD5Final(digest, &state);
  return set_hex(cx, digest, sizeof digest, result);
}

udf_status udf_sha1(udf_context *cx, udf_str bytes, udf_string *result) {
  uint8_t digest[SHA1_DIGEST_LENGTH];
  SHA1_CTX state;
  SHA1Init(&state);
  SHA1Update(&state, data_of(bytes), bytes.size);
  SHA1Final(digest, &state);
  return set_hex(cx, digest, sizeof digest, result);
}

// libmd lacks SHA-224, which is SHA-256 from other starting values (FIPS 180-4, 5.3.2), cut short.
static void sha224_or_256(udf_str bytes, int32_t bits, uint8_t *digest) {
  static const uint32_t sha224_start[] = {0xc1059ed8, 0x367cd507, 0x3070dd17, 0xf70e5939,
                                          0xffc00b31, 0x68581511, 0x64f98fa7, 0xbefa4fa4};
  SHA2_CTX state;
  SHA256Init(&state);
  if (bits == 224) memcpy(state.state.st32, sha224_start, sizeof sha224_start);
  SHA256Update(&state, data_of(bytes), bytes.size);
  SHA256Final(digest, &state);
}

static void sha384_or_512(udf_str bytes, int32_t bits, uint8_t *digest) {
  SHA2_CTX state;
  (bits == 384 ? SHA384Init : SHA512Init)(&state);
  SHA512Update(&state, data_of(bytes), bytes.size);
  SHA512Final(digest, &state);
}

udf_status udf_sha2(udf_context *cx, udf_str bytes, int32_t bits, udf_string *result,
                    bool *has_result) {
  if (bits == 0) bits = 256;
  *has_result = bits == 224 || bits == 256 || bits == 384 || bits == 512;
  if (!*has_result) return UDF_OK;
  uint8_t digest[SHA512_DIGEST_LENGTH];
  (bits <= 256 ? sha224_or_256 : sha384_or_512)(bytes, bits, digest);
  return set_hex(cx, digest, (size_t)bits / 8, result);
}
