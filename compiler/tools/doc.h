// doc.h: a manual of functions, made from their declarations, comments and tests.
#ifndef UDFC_DOC_H
#define UDFC_DOC_H
#include "syntax/ast.h"

// Overloads that one comment describes.
typedef struct DocForm {
  Strings signatures;
  const char *text;
} DocForm;

// What one file declares under one name.
typedef struct DocEntry {
  const char *name;
  const char *key;
  LIST(DocForm) forms;
  Strings synonyms;
  Strings examples; // Statements of the file's tests.
} DocEntry;

typedef LIST(DocEntry *) DocEntries;

typedef struct DocSection {
  const char *title;
  const char *introduction;
  DocEntries entries;
} DocSection;

typedef LIST(DocSection) DocSections;

// A declaration on one line, without its body or a long value.
const char *doc_signature(Arena *arena, const Decl *decl);

DocSection doc_of_spec(Arena *arena, const SpecFile *spec);

// The intrinsics, and then each file of the library.
DocSections doc_of_library(Arena *arena);

// The entries with this name or synonym, in any case.
DocEntries doc_find(Arena *arena, DocSections sections, const char *name);

// The closest name, and those that hold `name` as a part.
Strings doc_near_misses(Arena *arena, DocSections sections, const char *name);

// For a terminal.
const char *doc_entries_text(Arena *arena, DocEntries entries);
const char *doc_index_text(Arena *arena, DocSections sections);

const char *doc_entries_markdown(Arena *arena, DocEntries entries);
const char *doc_spec_markdown(Arena *arena, DocSections sections);
const char *doc_library_markdown(Arena *arena, DocSections sections);

#endif
