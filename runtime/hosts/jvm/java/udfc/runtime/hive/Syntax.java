package udfc.runtime.hive;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import org.antlr.runtime.tree.Tree;
import org.apache.hadoop.hive.ql.Context;
import org.apache.hadoop.hive.ql.exec.FunctionInfo;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.parse.ParseException;
import org.apache.hadoop.hive.ql.parse.ParseUtils;
import org.apache.hadoop.hive.ql.parse.SemanticException;

/** A node of the tree that Hive's parser makes. It goes by text, as tokens' numbers vary. */
final class Syntax {
  /** In lower case: a kind such as "tok_where", an operator, a name or a literal. */
  final String text;

  final List<Syntax> children = new ArrayList<>();

  private Syntax(Tree node) {
    text = String.valueOf(node.getText()).toLowerCase(Locale.ROOT);
    for (int i = 0; i < node.getChildCount(); i++) children.add(new Syntax(node.getChild(i)));
  }

  static Syntax parse(String statement) throws HiveException {
    try {
      return new Syntax(ParseUtils.parse(statement, new Context(Planner.settings())));
    } catch (IOException | ParseException e) {
      throw new HiveException("cannot read the query again to check it: " + e.getMessage(), e);
    }
  }

  boolean is(String kind) {
    return text.equals(kind);
  }

  Syntax child(int index) {
    return children.get(index);
  }

  /** The first child of that kind, or null. */
  Syntax child(String kind) {
    return children.stream().filter(each -> each.is(kind)).findFirst().orElse(null);
  }

  Syntax lastChild() {
    return child(children.size() - 1);
  }

  boolean has(String kind) {
    return child(kind) != null;
  }

  /** Whether this node or any beneath it passes the test. */
  boolean contains(Predicate<Syntax> test) {
    return test.test(this) || children.stream().anyMatch(each -> each.contains(test));
  }

  /** A table's name, with its database's if that is written. */
  String dottedName() {
    return children.stream().map(part -> part.text).collect(joining("."));
  }

  /** Whether this is a call of a function that passes the test. */
  boolean calls(Predicate<FunctionInfo> test) {
    if (!text.startsWith("tok_function")) return false;
    try {
      FunctionInfo function = FunctionRegistry.getFunctionInfo(child(0).text);
      return function != null && test.test(function);
    } catch (SemanticException e) {
      return false; // Hive reports a bad name when it gets there.
    }
  }
}
