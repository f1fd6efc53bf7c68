// udf_postgres_site.c: learns a call's SQL types on its first row, and reads its arguments.
#include "udf_postgres_site.h"

#include <funcapi.h>
#include <nodes/nodeFuncs.h>
#include <optimizer/optimizer.h>
#include <tcop/pquery.h>
#include <utils/array.h>
#include <utils/lsyscache.h>

static void start_arguments(udf_site *site, const Oid *oids, size_t count) {
  const udf_function *function = site->heap.function;
  if (count > function->parameter_count) elog(ERROR, "%s has too many arguments", function->name);
  site->has_rest = count > udf_fixed_count(function);
  udf_heap_check(&site->heap,
                 udf_call_open(&site->heap.cx, &site->call, function, count - site->has_rest));
  site->shapes = palloc(count * sizeof(udf_shape));
  for (size_t i = 0; i < count; i++)
    udf_shape_start(&site->shapes[i], function->parameters[i].type, oids[i]);
}

static bool comes_from_rows(Node *node, void *unused) {
  if (!node) return false;
  if (IsA(node, Param)) return ((Param *)node)->paramkind != PARAM_EXTERN;
  return IsA(node, Var) || IsA(node, Aggref) || IsA(node, WindowFunc) || IsA(node, SubPlan) ||
         expression_tree_walker(node, comes_from_rows, unused);
}

// PL/pgSQL keeps one site while its variables change, but each time is a query of its own. So only
// what can differ between one query's rows is watched. An aggregate's arguments all seem to.
static bool constants_may_vary(const udf_function *function, Node *call) {
  // A udf may stand in an index or a generated column, which must survive COPY, VACUUM and the
  // like.
  if (function->kind == UDF_SCALAR && (!ActivePortal || ActivePortal->commandTag != CMDTAG_SELECT))
    return false;
  if (!call || !IsA(call, FuncExpr)) return udf_takes_constants(function);
  List *arguments = ((FuncExpr *)call)->args;
  size_t first = function->kind == UDF_AGGREGATE; // After the state.
  for (size_t i = first; i < (size_t)list_length(arguments); i++) {
    Node *argument = list_nth(arguments, (int)i);
    if (udf_argument_parameter(function, i - first)->constant &&
        (comes_from_rows(argument, NULL) || contain_volatile_functions(argument)))
      return true;
  }
  return false;
}

// A table of one column is a set of that column's type.
static void start_result(udf_site *site, FunctionCallInfo fcinfo, Oid oid) {
  const udf_type *type = site->heap.function->result;
  TupleDesc row = NULL;
  if (site->heap.function->kind != UDF_TABLE)
    udf_shape_start(&site->result, type, oid);
  else if (type->field_count == 1)
    udf_shape_start(&site->result, type->fields[0].type, oid);
  else if (get_call_result_type(fcinfo, NULL, &row) == TYPEFUNC_COMPOSITE)
    udf_shape_start_row(&site->result, type, row);
  else
    elog(ERROR, "%s must be declared to return a table", site->heap.function->name);
}

udf_site *udf_site_new(FunctionCallInfo fcinfo, const udf_function *function, udf_role role) {
  MemoryContext outer = MemoryContextSwitchTo(fcinfo->flinfo->fn_mcxt);
  udf_site *site = palloc0(sizeof *site);
  udf_heap_start(&site->heap, CurrentMemoryContext, function);
  Oid *oids = NULL;
  int count = 0;
  Oid result = get_func_signature(fcinfo->flinfo->fn_oid, &oids, &count);
  if (role == UDF_ROLE_CALL) start_arguments(site, oids, (size_t)count);
  if (role == UDF_ROLE_STEP) start_arguments(site, oids + 1, (size_t)count - 1);
  if (site->call.function && constants_may_vary(function, fcinfo->flinfo->fn_expr))
    site->constants = palloc0(function->parameter_count * sizeof(udf_constant));
  if (role == UDF_ROLE_FINAL) site->call.result = palloc0(function->result->size);
  if (role == UDF_ROLE_CALL || role == UDF_ROLE_FINAL) start_result(site, fcinfo, result);
  MemoryContextSwitchTo(outer);
  fcinfo->flinfo->fn_extra = site;
  return site;
}

// PostgreSQL has packed the arguments already. As elsewhere, a null among them may skip the call.
static void bind_rest(udf_site *site, NullableDatum rest) {
  udf_call *call = &site->call;
  size_t index = call->count;
  call->arguments[index] = NULL;
  if (rest.isnull) return;
  ArrayType *array = DatumGetArrayTypeP(rest.value);
  if (!udf_argument_is_nullable(call->function, index) && array_contains_nulls(array)) return;
  udf_datum_read(&site->heap, &site->shapes[index], PointerGetDatum(array),
                 &call->function->parameters[index], call->filled[index]);
  call->arguments[index] = call->filled[index];
}

void udf_site_fill(udf_site *site, const NullableDatum *arguments) {
  udf_heap_check(&site->heap, udf_call_fill(&site->heap.cx, &site->call));
  if (site->has_rest) bind_rest(site, arguments[site->call.count]);
}

void udf_site_check_constants(udf_site *site) {
  const udf_function *function = site->call.function;
  for (size_t i = 0; i < function->parameter_count; i++) {
    const udf_parameter *parameter = &function->parameters[i];
    if (parameter->constant)
      udf_heap_check(&site->heap, udf_constant_check(&site->heap.cx, &site->constants[i], parameter,
                                                     parameter->type, site->call.arguments[i]));
  }
}
