// scanner_test.c: the vector scanners find what the portable one does, and that finds the fields.
#include "seeded.h"
#include "udf_cells.h"
#include "udf_scanner.h"
#include "udf_string.h"
#include "unit.h"

enum { LONGEST = 400 };

typedef struct scanned {
  uint32_t ends[LONGEST + UDF_SCAN_PADDING];
  udf_scan scan;
} scanned;

static void scan(udf_scanner *scanner, udf_dialect dialect, udf_str text, scanned *result) {
  char padded[LONGEST + UDF_SCAN_PADDING] = {0};
  memcpy(padded, text.data, text.size);
  result->scan = (udf_scan){.ends = result->ends, .quoted_size = text.size % 3 ? 0 : LONGEST};
  scanner(&dialect, udf_str_of(padded, text.size), &result->scan);
}

static void a_quote_opens_a_field_only_at_its_start(void **state) {
  (void)state;
  static const struct {
    const char *text, *ends;
    bool malformed;
  } cases[] = {
      {"a,b\n", ".^.^", false},
      {"\"a,b\",c\n", ".....^.^", false},
      {"\"a\nb\"\n", ".....^", false},
      {"5\" nail,x\n", ".......^.^", false},
      {"\"a\"\",\",b\n", "......^.^", false},
      {"\"a\"\r\n", "....^", false},
      {"\"a\"b,c\n", "....^.^", true},
      {"a,\"b,c\n", ".^.....", false},
  };
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    scanned got;
    udf_str text = udf_str_of_c(cases[i].text);
    scan(udf_scan_fields, udf_default_dialect(UDF_FORMAT_CSV), text, &got);
    char marks[LONGEST] = {0};
    memset(marks, '.', text.size);
    for (size_t field = 0; field < got.scan.field_count; field++) marks[got.ends[field]] = '^';
    assert_string_equal(marks, cases[i].ends);
    assert_int_equal(got.scan.malformed, cases[i].malformed);
  }
}

static void assert_same(const scanned *got, const scanned *want) {
  assert_int_equal(got->scan.field_count, want->scan.field_count);
  assert_memory_equal(got->ends, want->ends, want->scan.field_count * sizeof *want->ends);
  assert_int_equal(got->scan.row_count, want->scan.row_count);
  assert_int_equal(got->scan.line_count, want->scan.line_count);
  assert_int_equal(got->scan.ascii, want->scan.ascii);
  assert_int_equal(got->scan.doubled_quotes, want->scan.doubled_quotes);
  assert_int_equal(got->scan.malformed, want->scan.malformed);
}

static void every_scanner_agrees_with_the_portable_one(void **state) {
  (void)state;
  static const char *const alphabets[] = {",\n\"a", ",\n\r\"\taaaaaaaaaaaaaaa", "\"\"\",", ",,,\n",
                                          ",\"\1\xc3 aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"};
  uint64_t seed = 1;
  for (int round = 0; round < 30000; round++) {
    const char *alphabet = alphabets[seeded_below(&seed, sizeof alphabets / sizeof *alphabets)];
    udf_dialect dialect = udf_default_dialect(round % 2 ? UDF_FORMAT_CSV : round / 2 % 6);
    char bytes[LONGEST];
    udf_str text = udf_str_of(bytes, seeded_below(&seed, LONGEST));
    for (size_t i = 0; i < text.size; i++)
      bytes[i] = alphabet[seeded_below(&seed, strlen(alphabet))];
    scanned got, want;
    scan(udf_scan_portably, dialect, text, &want);
    for (size_t rank = 0; udf_vector_scanner(rank); rank++) {
      scan(udf_vector_scanner(rank), dialect, text, &got);
      assert_same(&got, &want);
    }
  }
}

static void cells_are_utf8_exactly_when_each_one_is(void **state) {
  (void)state;
  static const char edges[] =
      "aaa\x7f\x80\x8f\x90\x9f\xa0\xbf\xbf\x80\xc1\xc2\xe0\xe1\xed\xf0\xf4\xf5";
  udf_context cx = {0};
  udf_string spare = {0};
  uint64_t seed = 2;
  size_t valid_count = 0;
  for (int round = 0; round < 50000; round++) {
    char bytes[800 + UDF_OVERREAD];
    memset(bytes, 'a', sizeof bytes);
    size_t start = round % 4 * 250 + seeded_below(&seed, 20),
           size = start + 1 + seeded_below(&seed, 4);
    for (size_t i = start; i < size; i++) bytes[i] = edges[seeded_below(&seed, sizeof edges - 1)];
    size_t cut = seeded_below(&seed, size + 1);
    udf_str texts[] = {{bytes, cut}, {bytes + cut, size - cut}};
    bool valid;
    assert_false(udf_cells_are_utf8(&cx, (udf_cells){texts, NULL, 2}, &spare, &valid));
    assert_int_equal(valid, udf_utf8_valid_size(texts[0]) + udf_utf8_valid_size(texts[1]) == size);
    valid_count += valid;
  }
  assert_in_range(valid_count, 1000, 25000);
  udf_string_drop(&cx, &spare);
  udf_context_drop(&cx);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_quote_opens_a_field_only_at_its_start),
      cmocka_unit_test(every_scanner_agrees_with_the_portable_one),
      cmocka_unit_test(cells_are_utf8_exactly_when_each_one_is),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
