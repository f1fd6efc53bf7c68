// inline_copies.h: the runtime's inline functions, compiled into udfc. libtcc neither inlines nor
// optimises, so its code is much faster if it calls these. The build writes both definitions.
#ifndef UDFC_INLINE_COPIES_H
#define UDFC_INLINE_COPIES_H

extern const void *const udf_inline_copies[];

// C that sends each later call of an inline function to its copy.
extern const char inline_redirections[];

#endif
