// udf_old_glibc.h: read before each file of a jar's library, so that it loads on glibc 2.17.
// The linker would bind these functions to their newest versions, which old nodes lack.
#ifndef UDF_OLD_GLIBC_H
#define UDF_OLD_GLIBC_H

#ifdef __aarch64__
#define UDF_PIN(name) __asm__(".symver " #name "," #name "@GLIBC_2.17")
#else
#define UDF_PIN(name) __asm__(".symver " #name "," #name "@GLIBC_2.2.5")
#endif
#define UDF_PIN_BOTH(name)                                                                         \
  UDF_PIN(name);                                                                                   \
  UDF_PIN(name##f)

UDF_PIN_BOTH(exp);
UDF_PIN_BOTH(exp2);
UDF_PIN_BOTH(exp10);
UDF_PIN_BOTH(log);
UDF_PIN_BOTH(log2);
UDF_PIN_BOTH(log10);
UDF_PIN_BOTH(pow);
UDF_PIN_BOTH(sqrt);
UDF_PIN_BOTH(hypot);
UDF_PIN_BOTH(fmod);
UDF_PIN_BOTH(remainder);
UDF_PIN_BOTH(acos);
UDF_PIN_BOTH(asin);
UDF_PIN_BOTH(atan2);
UDF_PIN_BOTH(acosh);
UDF_PIN_BOTH(atanh);
UDF_PIN_BOTH(cosh);
UDF_PIN_BOTH(sinh);

#endif
