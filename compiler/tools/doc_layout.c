// doc_layout.c: lays a manual out, as plain text or as Markdown.
#include <string.h>

#include "base/text.h"
#include "tools/doc.h"

enum { WIDTH = 100, TITLE_WIDTH = 18 };

static const char *joined(Arena *arena, Strings items, const char *separator) {
  Text text = {.arena = arena};
  EACH (item, items) text_join(&text, separator, *item);
  return text_string(&text);
}

static Strings names_in(Arena *arena, const DocSection *section) {
  Strings names = {0};
  EACH (entry, section->entries) {
    PUSH(arena, names, (*entry)->name);
    EACH (synonym, (*entry)->synonyms) PUSH(arena, names, *synonym);
  }
  return names;
}

static void put_synonyms(Text *text, const char *indent, const DocEntry *entry) {
  if (!entry->synonyms.count) return;
  text_format(text, "\n%sAlso called `%s`.\n", indent,
              joined(text->arena, entry->synonyms, "`, `"));
}

// ---- Plain text ----

static void put_indented(Text *text, const char *lines) {
  while (*lines) {
    int size = (int)strcspn(lines, "\n");
    text_format(text, "%s%.*s\n", size ? "    " : "", size, lines);
    lines += size + (lines[size] == '\n');
  }
}

const char *doc_entries_text(Arena *arena, DocEntries entries) {
  Text text = {.arena = arena};
  EACH (entry, entries) {
    EACH (form, (*entry)->forms) {
      text_format(&text, "%s%s\n", text.size ? "\n" : "", joined(arena, form->signatures, "\n"));
      put_indented(&text, form->text);
    }
    put_synonyms(&text, "    ", *entry);
    if ((*entry)->examples.count) text_put(&text, "\n");
    EACH (example, (*entry)->examples) put_indented(&text, *example);
  }
  return text_string(&text);
}

const char *doc_index_text(Arena *arena, DocSections sections) {
  Text text = {.arena = arena};
  EACH (section, sections) {
    size_t line_start = text.size;
    text_format(&text, "%-*s", TITLE_WIDTH - 1, section->title);
    Strings names = names_in(arena, section);
    EACH (name, names) {
      if (text.size - line_start + 1 + strlen(*name) > WIDTH) {
        line_start = text.size + 1;
        text_format(&text, "\n%*s", TITLE_WIDTH - 1, "");
      }
      text_format(&text, " %s", *name);
    }
    text_put(&text, "\n");
  }
  text_put(&text, "\n`udfc doc NAME` gives a function's signatures, with examples.\n");
  return text_string(&text);
}

// ---- Markdown ----

static void put_code(Text *text, Strings lines) {
  if (lines.count) text_format(text, "\n```\n%s\n```\n", joined(text->arena, lines, "\n"));
}

static void put_paragraphs(Text *text, const char *words) {
  if (*words) text_format(text, "\n%s\n", words);
}

static void put_entries(Text *text, const char *level, DocEntries entries) {
  EACH (entry, entries) {
    text_format(text, "%s%s `%s`\n", text->size ? "\n" : "", level, (*entry)->name);
    EACH (form, (*entry)->forms) {
      put_code(text, form->signatures);
      put_paragraphs(text, form->text);
    }
    put_synonyms(text, "", *entry);
    put_code(text, (*entry)->examples);
  }
}

static void put_sections(Text *text, const char *level, DocSections sections) {
  EACH (section, sections) {
    text_format(text, "%s%s %s\n", text->size ? "\n" : "", level, section->title);
    put_paragraphs(text, section->introduction);
    put_entries(text, arena_format(text->arena, "#%s", level), section->entries);
  }
}

const char *doc_entries_markdown(Arena *arena, DocEntries entries) {
  Text text = {.arena = arena};
  put_entries(&text, "##", entries);
  return text_string(&text);
}

const char *doc_spec_markdown(Arena *arena, DocSections sections) {
  Text text = {.arena = arena};
  put_sections(&text, "#", sections);
  return text_string(&text);
}

static const char *anchor_of(Arena *arena, const char *title) {
  char *anchor = arena_format(arena, "%s", text_lower(arena, title));
  for (char *gap = strchr(anchor, ' '); gap; gap = strchr(gap, ' ')) *gap = '-';
  return anchor;
}

const char *doc_library_markdown(Arena *arena, DocSections sections) {
  Text text = {.arena = arena};
  text_put(&text,
           "# The library\n\n"
           "The functions have Spark's names and give its answers, but for the differences in\n"
           "[spark.md](spark.md). A null given to a parameter without `?` makes a `udf` give null, "
           "a `udaf`\nignore the row and a `udtf` yield nothing. The examples are the library's "
           "own tests.\n\n"
           "`udfc doc NAME` shows one entry, and `udfc doc --markdown` writes this page.\n\n"
           "| Topic | Functions |\n| --- | --- |\n");
  EACH (section, sections)
    text_format(&text, "| [%s](#%s) | `%s` |\n", section->title, anchor_of(arena, section->title),
                joined(arena, names_in(arena, section), "` `"));
  put_sections(&text, "##", sections);
  return text_string(&text);
}
