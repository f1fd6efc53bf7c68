// doc.c: `udfc doc`.
#include "tools/doc.h"

#include <string.h>

#include "base/text.h"
#include "check/check.h"
#include "cli/report.h"

extern const Command doc_command;

static ExitStatus show(const char *text) {
  print_visible(stdout, text);
  return EXIT_DONE;
}

// The spec, and then what it imports.
static bool read_sections(Arena *arena, const char *path, DocSections *sections) {
  Diags diags = {.arena = arena};
  Program *program = program_new(arena, &diags);
  program_add(program, path, NULL, 0);
  fputs(diags_render(&diags, wants_colour(stderr)), stderr);
  if (diags.all.count) return false;
  PUSH(arena, *sections, doc_of_spec(arena, program->roots.items[0]));
  for (size_t i = 1; i < program->specs.count; i++)
    PUSH(arena, *sections, doc_of_spec(arena, program->specs.items[i]));
  return true;
}

static ExitStatus report_unknown(Arena *arena, DocSections sections, const char *name) {
  Strings misses = doc_near_misses(arena, sections, name);
  Text list = {.arena = arena};
  EACH (miss, misses) text_join(&list, miss == &LAST(misses) ? "` or `" : "`, `", *miss);
  if (!misses.count) return report_error("there is no function `%s`; `udfc doc` lists them", name);
  return report_error("there is no function `%s`; did you mean `%s`?", name, text_string(&list));
}

// A spec's function hides the library's.
static ExitStatus show_function(Arena *arena, DocSections own, const char *name, bool markdown) {
  DocEntries entries = doc_find(arena, own, name);
  if (!entries.count) {
    DocSections library = doc_of_library(arena);
    EACH (section, library) PUSH(arena, own, *section);
    entries = doc_find(arena, library, name);
  }
  if (!entries.count) return report_unknown(arena, own, name);
  return show(markdown ? doc_entries_markdown(arena, entries) : doc_entries_text(arena, entries));
}

static ExitStatus run_doc(const Arguments *arguments) {
  Arena *arena = arguments->arena;
  Strings operands = arguments->operands;
  bool markdown = option_given(arguments, "markdown");
  if (!operands.count) {
    DocSections library = doc_of_library(arena);
    return show(markdown ? doc_library_markdown(arena, library) : doc_index_text(arena, library));
  }
  size_t specs = strpbrk(operands.items[0], "./") ? 1 : 0;
  if (operands.count > specs + 1) return report_usage(&doc_command, "give one spec and one name");
  DocSections own = {0};
  if (specs && !read_sections(arena, operands.items[0], &own)) return EXIT_FAULT;
  if (operands.count == specs) return show(doc_spec_markdown(arena, own));
  return show_function(arena, own, LAST(operands), markdown);
}

const Command doc_command = {
    .name = "doc",
    .synopsis = "[SPEC.udf] [NAME]",
    .summary = "show signatures and documentation, the library's too",
    .description =
        "With a NAME, shows that function's signatures, the comment above it, and examples from "
        "the tests. With only a spec, writes Markdown for all that it declares and imports. With "
        "neither, lists the library.",
    .options =
        (const Option[]){{"markdown", 0, NULL, "write Markdown for a NAME or the library too"},
                         {0}},
    .examples = "udfc doc regexp_extract\n"
                "udfc doc text.udf reverse_string\n"
                "udfc doc text.udf > text.md\n",
    .run = run_doc,
};
