// jar_library.c: a jar's native libraries, which must load on a cluster's oldest node.
#include <elf.h>
#include <string.h>
#include <sys/utsname.h>

#include "package/jar.h"

static const char oldest_glibc[] = "GLIBC_2.17";

static const struct {
  const char *name, *baseline;
} architectures[] = {{"x86_64", "-march=x86-64"}, {"aarch64", "-march=armv8-a"}};

// ---- What the linked library needs ----

typedef struct Elf {
  const char *bytes;
  const Elf64_Shdr *sections;
  size_t section_count;
} Elf;

static const Elf64_Shdr *section_of_type(Elf elf, uint32_t type) {
  for (size_t i = 0; i < elf.section_count; i++)
    if (elf.sections[i].sh_type == type) return &elf.sections[i];
  return NULL;
}

static const char *string_for(Elf elf, const Elf64_Shdr *section, size_t offset) {
  return elf.bytes + elf.sections[section->sh_link].sh_offset + offset;
}

static void list_libraries(Elf elf, Text *needs) {
  const Elf64_Shdr *section = section_of_type(elf, SHT_DYNAMIC);
  for (const Elf64_Dyn *entry = (const void *)(elf.bytes + section->sh_offset); entry->d_tag;
       entry++) {
    if (entry->d_tag != DT_NEEDED) continue;
    const char *name = string_for(elf, section, entry->d_un.d_val);
    if (strcmp(name, "libc.so.6") != 0 && strcmp(name, "libm.so.6") != 0 &&
        strncmp(name, "ld-linux", strlen("ld-linux")) != 0)
      text_join(needs, ", ", name);
  }
}

static void list_symbols_at(Elf elf, size_t index, const char *version, Text *needs) {
  const Elf64_Shdr *table = section_of_type(elf, SHT_DYNSYM);
  const Elf64_Sym *symbols = (const void *)(elf.bytes + table->sh_offset);
  const Elf64_Half *indexes =
      (const void *)(elf.bytes + section_of_type(elf, SHT_GNU_versym)->sh_offset);
  for (size_t i = 0; i < table->sh_size / sizeof *symbols; i++)
    if (indexes[i] == index)
      text_join(
          needs, ", ",
          arena_format(needs->arena, "%s@%s", string_for(elf, table, symbols[i].st_name), version));
}

static void list_new_symbols(Elf elf, Text *needs) {
  const Elf64_Shdr *section = section_of_type(elf, SHT_GNU_verneed);
  if (!section) return;
  const char *library_at = elf.bytes + section->sh_offset;
  for (size_t i = 0; i < section->sh_info; i++) {
    const Elf64_Verneed *library = (const void *)library_at;
    const char *version_at = library_at + library->vn_aux;
    for (size_t j = 0; j < library->vn_cnt; j++) {
      const Elf64_Vernaux *version = (const void *)version_at;
      const char *name = string_for(elf, section, version->vna_name);
      if (strverscmp(name, oldest_glibc) > 0) list_symbols_at(elf, version->vna_other, name, needs);
      version_at += version->vna_next;
    }
    library_at += library->vn_next;
  }
}

// Code that is given with --link may need more than the runtime does.
static void warn_of_needs(Jar *jar, const char *architecture, const Text *image) {
  const Elf64_Ehdr *header = (const void *)image->bytes;
  Elf elf = {image->bytes, (const void *)(image->bytes + header->e_shoff), header->e_shnum};
  Text needs = {.arena = jar->arena};
  list_libraries(elf, &needs);
  list_new_symbols(elf, &needs);
  if (needs.size)
    jar_warn(jar, arena_format(jar->arena, "every %s node needs more than glibc 2.17: %s",
                               architecture, needs.bytes));
}

// ---- Building ----

static const char *names_source(const Jar *jar) {
  const char *module = jar->package->code->module;
  return arena_format(jar->arena,
                      "#include \"udf_module.h\"\n"
                      "extern const udf_module %s_module;\n"
                      "const udf_module *const udf_jvm_module = &%s_module;\n"
                      "const char udf_jvm_class[] = \"%s/Call\";\n",
                      module, module, jar->adapters);
}

static bool add_library(Jar *jar, size_t architecture, const char *machine) {
  Arena *arena = jar->arena;
  const char *name = architectures[architecture].name;
  SharedLibrary library = {.bundle = {.arena = arena}};
  if (strcmp(name, machine) != 0) library.compiler = arena_format(arena, "%s-linux-gnu-gcc", name);
  bundle_add_runtime(&library.bundle, "udf_jvm.c");
  bundle_add_runtime(&library.bundle, "udf_old_glibc.h");
  bundle_add_text(&library.bundle, "udf_jvm_names.c", names_source(jar));
  PUSH(arena, library.exports, "JNI_On*");
  PUSH(arena, library.flags, architectures[architecture].baseline);
  PUSH(arena, library.flags, "-includeudf_old_glibc.h");

  ArchiveEntry entry = {arena_format(arena, "%s/%s.so", jar->adapters, name), {.arena = arena}};
  if (!package_compile(jar->package, &library, &entry.contents)) {
    if (library.compiler)
      text_format(jar->package->error,
                  "\nhelp: --arch %s needs %s, and that processor's build of each library that the "
                  "spec uses",
                  name, library.compiler);
    return false;
  }
  warn_of_needs(jar, name, &entry.contents);
  PUSH(arena, jar->archive, entry);
  return true;
}

bool jar_add_libraries(Jar *jar) {
  struct utsname system;
  uname(&system);
  const char *list = jar->package->arch ? jar->package->arch : system.machine;
  bool wanted[COUNT_OF(architectures)] = {false};
  for (char *rest = arena_format(jar->arena, "%s", list); rest;) {
    const char *name = strsep(&rest, ",");
    size_t i = 0;
    while (i < COUNT_OF(architectures) && strcmp(architectures[i].name, name) != 0) i++;
    if (i == COUNT_OF(architectures)) {
      text_format(jar->package->error, "--arch takes x86_64, aarch64 or both, not `%s`", name);
      return false;
    }
    wanted[i] = true;
  }
  for (size_t i = 0; i < COUNT_OF(architectures); i++)
    if (wanted[i] && !add_library(jar, i, system.machine)) return false;
  return true;
}
