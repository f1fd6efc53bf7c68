#include "udf_pile.h"

#include "udf_prefetch.h"
#include "udf_sort.h"
#include "udf_string.h"
#include "udf_value.h"

enum { FIRST_PAGE_BYTES = 4096, PAGE_DOUBLINGS = 9 };

typedef struct pile_parts {
  udf_array pages, texts, addresses;
} pile_parts;

enum { PAGES, TEXTS, ADDRESSES };

static const udf_type *part_type(const udf_type *type, size_t part) {
  return type->fields[part].type;
}
static const udf_type *page_type(const udf_type *type) {
  return part_type(type, PAGES)->fields[0].type;
}

static udf_array *last_page(const udf_array *pages) {
  return &UDF_ITEMS(udf_array, *pages)[pages->size - 1];
}
static udf_string *last_text(const udf_array *texts) {
  return &UDF_ITEMS(udf_string, *texts)[texts->size - 1];
}

// Pages start small, since a pile may be one of many that each hold a few rows.
static size_t next_page_bytes(const udf_array *pages) {
  return (size_t)FIRST_PAGE_BYTES << (pages->size < PAGE_DOUBLINGS ? pages->size : PAGE_DOUBLINGS);
}

void *udf_pile_add(udf_context *cx, const udf_type *type, void *pile) {
  udf_array *pages = &((pile_parts *)pile)->pages;
  if (!pages->size || last_page(pages)->size == last_page(pages)->capacity) {
    size_t rows = next_page_bytes(pages) / page_type(type)->stride;
    if (udf_array_push(cx, part_type(type, PAGES), pages)) return NULL;
    last_page(pages)->size = 0;
    if (udf_array_reserve(cx, page_type(type), last_page(pages), rows ? rows : 1)) return NULL;
  }
  return udf_array_record(page_type(type), last_page(pages), last_page(pages)->size++);
}

udf_status udf_pile_set_text(udf_context *cx, const udf_type *type, void *pile, udf_string *field,
                             udf_str text) {
  udf_array *texts = &((pile_parts *)pile)->texts;
  if (!texts->size || text.size >= last_text(texts)->capacity - last_text(texts)->text.size) {
    size_t room = next_page_bytes(texts) - 1;
    if (udf_array_push(cx, part_type(type, TEXTS), texts)) return UDF_ERROR;
    last_text(texts)->text.size = 0;
    if (udf_string_reserve(cx, last_text(texts), text.size > room ? text.size : room))
      return UDF_ERROR;
  }
  field->text = udf_str_of(udf_string_end(last_text(texts)), text.size);
  return udf_string_append(cx, last_text(texts), text);
}

udf_status udf_pile_take(udf_context *cx, const udf_type *type, void *pile, void *later) {
  pile_parts *to = pile;
  pile_parts *from = later;
  if (udf_array_take(cx, part_type(type, TEXTS), &to->texts, &from->texts)) return UDF_ERROR;
  return udf_array_take(cx, part_type(type, PAGES), &to->pages, &from->pages);
}

udf_status udf_pile_sort(udf_context *cx, const udf_type *type, void *pile, udf_str order) {
  pile_parts *parts = pile;
  udf_array *addresses = &parts->addresses;
  const udf_array *pages = parts->pages.items;
  size_t count = 0;
  for (size_t i = 0; i < parts->pages.size; i++) count += pages[i].size;
  addresses->size = 0;
  if (udf_array_reserve(cx, part_type(type, ADDRESSES), addresses, count)) return UDF_ERROR;
  for (size_t i = 0; i < parts->pages.size; i++)
    for (size_t k = 0; k < pages[i].size; k++) UDF_ITEMS(const char *, *addresses)
  [addresses->size++] = udf_array_record(page_type(type), &pages[i], k);
  return udf_sort_addresses(cx, page_type(type)->fields[0].type, addresses->items, count, order);
}

const void *udf_pile_row(const udf_type *type, const void *pile, size_t position) {
  const udf_array *addresses = &((const pile_parts *)pile)->addresses;
  const char *const *rows = addresses->items;
  if (position % UDF_PREFETCH_ROWS == 0)
    udf_prefetch_rows(page_type(type)->fields[0].type, rows, position, addresses->size);
  return rows[position];
}
