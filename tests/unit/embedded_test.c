// The files inside udfc are the project's own, whole and with unique names.
#include "base/embedded.h"

#include "unit.h"

static void every_file_is_found_by_its_name(void **state) {
  (void)state;
  assert_true(embedded_file_count > 0);
  for (size_t i = 0; i < embedded_file_count; i++)
    assert_string_equal(embedded_find(embedded_files[i].name)->path, embedded_files[i].path);
  assert_null(embedded_find("absent.h"));
}

static void a_file_has_its_size_and_a_terminator(void **state) {
  (void)state;
  const EmbeddedFile *file = embedded_find("udf.h");
  assert_string_equal(file->path, "runtime/core/udf.h");
  assert_int_equal(strlen(file->text), file->size);
  assert_string_equal(file->text + file->size - strlen("#endif\n"), "#endif\n");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_file_is_found_by_its_name),
      cmocka_unit_test(a_file_has_its_size_and_a_terminator),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
