// C names. They follow the spec's, and a number tells apart those that would be the same.
#include <ctype.h>
#include <string.h>

#include "base/embedded.h"
#include "emit/emitter.h"

enum { LONGEST_NAME = 56 };

// Words of C and C++, and macros and functions that the included headers or a compiler define.
static const char reserved[] = " alignas alignof and and_eq asm auto bitand bitor bool break case "
                               "catch char class co_await co_return co_yield compl"
                               " concept const const_cast consteval constexpr constinit continue "
                               "decltype default delete do double dynamic_cast else"
                               " enum errno explicit explicit_bzero export extern false float for "
                               "friend goto i386 if inline int linux long mutable"
                               " namespace new noexcept not not_eq nullptr offsetof operator or "
                               "or_eq private protected public register"
                               " reinterpret_cast requires restrict return short signed sizeof "
                               "static static_assert static_cast stderr stdin stdout"
                               " struct switch template this thread_local throw true try typedef "
                               "typeid typename typeof typeof_unqual union unix"
                               " unsigned using virtual void volatile while xor xor_eq "
                               "aligned_alloc quick_exit strtok_r strerror_r ";

const char *identifier(Arena *arena, const char *text) {
  Text name = {.arena = arena};
  for (; *text && name.size < LONGEST_NAME; text++) {
    char c = (char)tolower((unsigned char)*text);
    if (isalnum((unsigned char)c))
      text_append(&name, &c, 1);
    else if (name.size && name.bytes[name.size - 1] != '_')
      text_put(&name, "_");
  }
  if (name.size && name.bytes[name.size - 1] == '_') name.bytes[--name.size] = '\0';
  return name.size ? text_string(&name) : "x";
}

const char *module_name(Arena *arena, const Source *spec) {
  const char *file = source_name(spec);
  const char *ending = strrchr(file, '.');
  const char *name =
      identifier(arena, ending ? arena_copy(arena, file, (size_t)(ending - file)) : file);
  bool is_taken = embedded_find(arena_format(arena, "%s.h", name)) ||
                  embedded_find(arena_format(arena, "%s.c", name));
  return is_taken || isdigit((unsigned char)name[0]) ? arena_format(arena, "m_%s", name) : name;
}

static const char *unreserved(Emitter *e, const char *name) {
  size_t size = strlen(name);
  if (isdigit((unsigned char)name[0]) || strncmp(name, "udf_", 4) == 0)
    return FORMAT(e, "m_%s", name);
  bool is_type = size > 2 && strcmp(name + size - 2, "_t") == 0 && name[1] != '_';
  return is_type || strstr(reserved, FORMAT(e, " %s ", name)) ? FORMAT(e, "%s_", name) : name;
}

// Takes `wanted` or a numbered variant, with each of the suffixes, which `scope` and `other` lack.
static const char *claim(Emitter *e, Table *scope, const Table *other, const char *wanted,
                         const char *const *suffixes) {
  wanted = unreserved(e, wanted);
  const char *counter_key = FORMAT(e, "#%s", wanted);
  size_t *counter = table_get(scope, counter_key);
  if (!counter) table_set(e->arena, scope, counter_key, counter = NEW(e->arena, size_t));
  for (;;) {
    const char *name = ++*counter == 1 ? wanted : FORMAT(e, "%s_%zu", wanted, *counter);
    bool is_free = true;
    for (const char *const *suffix = suffixes; *suffix; suffix++) {
      const char *whole = FORMAT(e, "%s%s", name, *suffix);
      is_free &= !table_get(scope, whole) && !table_get(other, whole);
    }
    for (const char *const *suffix = suffixes; is_free && *suffix; suffix++)
      table_set(e->arena, scope, FORMAT(e, "%s%s", name, *suffix), counter);
    if (is_free) return name;
  }
}

static const char *const alone[] = {"", NULL};
static const char *const family[] = {
    "",           "_state",     "_init",         "_start",       "_iterate",     "_merge",
    "_terminate", "_serialize", "_deserialize",  "_free",        "_frame",       "_open",
    "_next",      "_drop",      "_finish_frame", "_finish_open", "_finish_next", "_finish_drop",
    NULL};

const char *claim_global(Emitter *e, const char *wanted) {
  return claim(e, &e->global_names, &e->local_names, wanted, alone);
}

const char *claim_local(Emitter *e, Table *scope, const char *wanted) {
  const char *name = claim(e, scope, &e->global_names, wanted, alone);
  table_set(e->arena, &e->local_names, name, scope);
  return name;
}

const char *type_stem(Emitter *e, const Type *type) {
  if (type->kind != UDF_STRUCT) return identifier(e->arena, type->base->name);
  Text stem = {.arena = e->arena};
  for (size_t i = 0; i < type->fields.count && i < 3; i++)
    text_join(&stem, "_", type->fields.items[i].name);
  return identifier(e->arena, stem.size ? text_string(&stem) : "nothing");
}

// ---- Functions ----

static bool has_namesake(const Emitter *e, const Instance *instance) {
  Offer **own = e->unit->offers.items + instance->export_position;
  const char *name = instance->decl->name.key;
  return (own != e->unit->offers.items && strcmp(own[-1]->instance->decl->name.key, name) == 0) ||
         (own != &LAST(e->unit->offers) && strcmp(own[1]->instance->decl->name.key, name) == 0);
}

static const char *wanted_name(Emitter *e, const Instance *instance) {
  const Decl *decl = instance->decl;
  if (decl->kind == DECL_TEST) return FORMAT(e, "test_on_line_%d", span_line(decl->span));
  Text name = {.arena = e->arena};
  text_format(&name, "%s_%s", instance_is_library(instance) ? "std" : e->module,
              identifier(e->arena, decl->name.key));
  for (size_t i = 0; e->is_module && instance->exported && has_namesake(e, instance) &&
                     i < instance->parameters.count;
       i++)
    text_format(&name, "_%s", type_stem(e, instance->parameters.items[i]->type));
  return text_string(&name);
}

const char *instance_name(Emitter *e, const Instance *instance) {
  const char *key = FORMAT(e, "%zu", instance->number);
  const char *name = table_get(&e->instance_names, key);
  if (name) return name;
  name = claim(e, &e->global_names, &e->local_names, wanted_name(e, instance),
               instance->state || instance->yields ? family : alone);
  table_set(e->arena, &e->instance_names, key, (void *)name);
  return name;
}

const char *routine_name(Emitter *e, Routine *routine) {
  static const char *const suffixes[] = {
      [ROLE_CALL] = "",         [ROLE_ROWS] = "",        [ROLE_INIT] = "_init",
      [ROLE_START] = "_start",  [ROLE_MERGE] = "_merge", [ROLE_TERMINATE] = "_terminate",
      [ROLE_FINISH] = "_finish"};
  if (routine->c_name) return routine->c_name;
  const Instance *instance = routine->instance;
  const char *base = instance ? instance_name(e, instance) : "query";
  if (routine->role == ROLE_QUERY)
    return routine->c_name = claim_global(e, FORMAT(e, "query_%s", routine->name));
  if (routine->role == ROLE_LAMBDA)
    return routine->c_name = claim_global(e, FORMAT(e, "%s_lambda", base));
  if (routine->is_fixed)
    base = claim(e, &e->global_names, &e->local_names, FORMAT(e, "%s_fixed", base), family);
  bool iterates = routine->role == ROLE_CALL && instance->decl->kind == DECL_UDAF;
  return routine->c_name = FORMAT(e, "%s%s", base, iterates ? "_iterate" : suffixes[routine->role]);
}

// ---- Inside a routine ----

const char *slot_name(Emitter *e, Routine *routine, Slot *slot) {
  if (slot->c_name) return slot->c_name;
  const char *wanted = NULL;
  if (slot->flag_of) {
    const char *flagged = slot_name(e, routine, (Slot *)slot->flag_of);
    wanted = FORMAT(
        e, "has_%s",
        flagged + (slot->flag_of->name && flagged[1] == '_' ? strlen(slot->flag_of->prefix) : 0));
  } else {
    wanted = slot->name ? FORMAT(e, "%s%s", slot->prefix, identifier(e->arena, slot->name))
                        : FORMAT(e, "t%zu", ++routine->temporary_count);
  }
  return slot->c_name = claim_local(e, &routine->c_names, wanted);
}

const char *label_name(Emitter *e, Label *label) {
  if (!label->c_name) label->c_name = claim(e, &e->labels, &e->labels, label->name, alone);
  return label->c_name;
}
