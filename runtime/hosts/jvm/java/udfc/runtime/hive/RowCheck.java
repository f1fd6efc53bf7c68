package udfc.runtime.hive;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.hive.ql.exec.FunctionInfo;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.UDFType;
import udfc.runtime.Function;
import udfc.runtime.Type;

/**
 * Refuses a query in which Hive would not give a function its rows as they are written. Hive moves
 * later filters and joins' conditions beneath any call, and drops a subquery's sort.
 * A function never sees the plan, so this reads the query's text, and that of its views.
 */
final class RowCheck {
  private final Function function;
  private final Type result;
  private final Class<?> functionClass;
  private final boolean dropsSorts;
  private final Map<String, Rows> commonTables = new HashMap<>();

  /** What matters of the rows that a part of the query gives. */
  private static final class Rows {
    boolean lostOrder;
    boolean exposed; // A filter on these could sink beneath a call that keeps state,
    final Set<String> anchors = new HashSet<>(); // unless it reads one of these columns.

    Rows with(Rows other) {
      lostOrder |= other.lostOrder;
      exposed |= other.exposed;
      anchors.addAll(other.anchors);
      return this;
    }
  }

  private RowCheck(Function function, Type result, Class<?> functionClass) {
    this.result = result;
    this.function = function;
    this.functionClass = functionClass;
    dropsSorts = Planner.dropsSorts();
  }

  static void run(Function function, Type result, Class<?> functionClass)
      throws UDFArgumentException {
    String query = Planner.queryText();
    if (query == null) return;
    try {
      new RowCheck(function, result, functionClass).rowsOf(Syntax.parse(query));
    } catch (HiveException e) {
      throw new UDFArgumentException(e.getMessage());
    }
  }

  private Rows rowsOf(Syntax node) throws HiveException {
    switch (node.text) {
      case "tok_query": return query(node);
      case "tok_subquery": return subquery(node.child(0));
      case "tok_tabref": return table(node.child(0).dottedName());
      case "tok_lateral_view":
      case "tok_lateral_view_outer": return lateralView(node);
      default: return combination(node);
    }
  }

  // A join, a union, or a statement or clause with queries somewhere inside.
  private Rows combination(Syntax node) throws HiveException {
    Rows all = new Rows();
    for (Syntax child : node.children) {
      Rows rows = rowsOf(child);
      boolean preserved = node.is("tok_leftouterjoin") && child == node.child(0);
      if (rows.exposed && node.text.endsWith("join") && !preserved) throw moved("JOIN's condition");
      all.with(rows);
    }
    return all;
  }

  private Rows table(String name) throws HiveException {
    if (commonTables.containsKey(name)) return commonTables.get(name);
    String view = viewText(name);
    return view == null ? new Rows() : subquery(Syntax.parse(view));
  }

  private static String viewText(String name) throws HiveException {
    org.apache.hadoop.hive.ql.metadata.Table table = Hive.get().getTable(name, false);
    return table != null && table.isView() ? table.getViewExpandedText() : null;
  }

  private Rows subquery(Syntax query) throws HiveException {
    Rows rows = rowsOf(query);
    Syntax block = query.child("tok_insert");
    if (block != null && (block.has("tok_orderby") || block.has("tok_sortby"))) {
      rows.lostOrder = dropsSorts && !block.has("tok_limit");
    }
    return rows;
  }

  private Rows query(Syntax query) throws HiveException {
    if (query.has("tok_cte")) {
      for (Syntax common : query.child("tok_cte").children) {
        commonTables.put(common.child(1).text, rowsOf(common));
      }
    }
    Rows input = query.has("tok_from") ? rowsOf(query.child("tok_from")) : new Rows();
    Rows output = new Rows();
    for (Syntax block : query.children) {
      if (block.is("tok_insert")) output = block(block, input);
    }
    return output;
  }

  private Rows block(Syntax block, Rows input) throws HiveException {
    combination(block);
    for (String clause : new String[] {"tok_where", "tok_having"}) {
      if (input.exposed && block.has(clause)) requireAnchored(block.child(clause).child(0), input);
    }
    Syntax select =
        block.has("tok_select") ? block.child("tok_select") : block.child("tok_selectdi");
    Rows output = select == null ? new Rows().with(input) : selection(select, input);
    if (block.has("tok_limit")) output.exposed = false;
    return output;
  }

  private Rows selection(Syntax select, Rows input) throws HiveException {
    Rows output = isCalledIn(select) ? afterCall(input) : new Rows().with(input);
    for (Syntax item : select.children) {
      if (!item.is("tok_selexpr")) continue;
      // Alone in a select list, a table function passes on no column that could be filtered sooner.
      if (item.child(0).calls(FunctionInfo::isGenericUDTF)) output.exposed = false;
      if (item.children.size() < 2) continue;
      if (isAnchored(item.child(0), isCalledIn(select) ? new Rows() : input)) {
        output.anchors.add(item.lastChild().text);
      } else {
        output.anchors.remove(item.lastChild().text);
      }
    }
    return output;
  }

  private Rows lateralView(Syntax view) throws HiveException {
    Rows input = rowsOf(view.child(1));
    Syntax item = view.child(0).child(0); // The call, its columns' names and its alias.
    boolean ours = isCalledIn(item);
    Rows output = ours ? afterCall(input) : new Rows().with(input);
    item.children.forEach(name -> output.anchors.add(name.text));
    if (ours && item.children.size() == 2) output.anchors.addAll(result.fieldNames);
    return output;
  }

  // A window sorts its own rows.
  private boolean isCalledIn(Syntax expression) {
    return expression.contains(node ->
        node.calls(called -> called.getFunctionClass() == functionClass)
            && !node.has("tok_windowspec"));
  }

  private Rows afterCall(Rows input) throws HiveException {
    if (input.lostOrder) {
      throw new HiveException(function.name + " depends on the order of its rows, and Hive drops a "
          + "subquery's ORDER BY or SORT BY. First run: SET " + Planner.DROPS_SORTS + "=false");
    }
    Rows output = new Rows();
    output.exposed = function.keepsState;
    return output;
  }

  private void requireAnchored(Syntax condition, Rows rows) throws HiveException {
    // From an OR of ANDs, Hive draws further conditions on fewer columns.
    boolean hasAnd = condition.contains(node -> node.is("and"));
    if (condition.is("and") || (hasAnd && (condition.is("or") || condition.is("not")))) {
      for (Syntax part : condition.children) requireAnchored(part, rows);
    } else if (condition.contains(node -> node.is("tok_table_or_col"))
        && !isAnchored(condition, rows)) {
      throw moved("filter");
    }
  }

  /** Whether Hive cannot work the expression out any sooner than where it stands. */
  private static boolean isAnchored(Syntax expression, Rows rows) {
    return expression.contains(node ->
        (node.is("tok_table_or_col") || node.is("."))
            ? rows.anchors.contains(node.lastChild().text)
            : node.has("tok_windowspec") || node.calls(RowCheck::isImmovable));
  }

  private static boolean isImmovable(FunctionInfo function) {
    if (!function.isGenericUDF()) return true;
    UDFType type = function.getFunctionClass().getAnnotation(UDFType.class);
    return type != null && type.stateful();
  }

  private HiveException moved(String what) {
    return new HiveException(function.name + " keeps state between rows, and Hive would apply a "
        + "later " + what + " before it. Filter in a subquery beneath the call, if that is meant. "
        + "If not, put the call's rows in a table first, or give its subquery a LIMIT.");
  }
}
