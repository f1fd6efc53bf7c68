// Rule: a literal LIKE pattern with wildcards only at its ends is a plain search.
//
//   s like 'ab%'    =>   startswith(s, 'ab')        s like '%ab'   =>   endswith(s, 'ab')
//   s like '%ab%'   =>   contains(s, 'ab')          s like 'ab'    =>   s = 'ab'
#include <string.h>

#include "optimise/passes.h"
#include "udf_search.h"

static bool is_plain(udf_str text) {
  return !udf_contains(text, UDF_STR("%")) && !udf_contains(text, UDF_STR("_")) &&
         !udf_contains(text, UDF_STR("\\"));
}

void simplify_like(Optimiser *o, Node *node) {
  if (o->all->is_off || strcmp(node_symbol(node), "udf_like") != 0) return;
  Node *subject = node->operands.items[0];
  const Node *pattern = node->operands.items[1];
  if (pattern->kind != NODE_LITERAL || subject->type->kind != UDF_STRING) return;
  udf_str text = udf_str_of(pattern->literal->bytes.data, pattern->literal->bytes.size);
  bool any_before = udf_starts_with(text, UDF_STR("%"));
  text = udf_str_from(text, any_before);
  bool any_after = udf_ends_with(text, UDF_STR("%"));
  text.size -= any_after;
  if (!is_plain(text)) return;
  fired(o, "like-as-search", node->span);
  Node *part = make_text(o, pattern->span, text);
  const char *search = !any_before ? "startswith" : any_after ? "contains" : "endswith";
  *node = any_before || any_after ? *make_library_call(o, search, NODES(subject, part))
                                  : *make_operator(o, OP_EQUAL, subject, part);
}
