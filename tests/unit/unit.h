// unit.h: cmocka, with the headers that it expects to come first.
#ifndef UDFC_UNIT_H
#define UDFC_UNIT_H
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#endif
