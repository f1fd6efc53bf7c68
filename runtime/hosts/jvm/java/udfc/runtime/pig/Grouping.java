package udfc.runtime.pig;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.apache.pig.data.DataBag;
import org.apache.pig.data.DataType;
import org.apache.pig.data.Tuple;
import org.apache.pig.impl.logicalLayer.schema.Schema;
import udfc.runtime.Group;
import udfc.runtime.Type;
import udfc.runtime.Wire;

/** What an {@link Aggregate} and its stages share: reading rows from a bag and other arguments. */
public abstract class Grouping extends Adapter {
  Grouping(String name) {
    super(name);
  }

  // As with COUNT, the bag's fields then do not matter.
  private boolean takesNothing() {
    return function.signatures.stream().allMatch(signature -> signature.parameters.isEmpty());
  }

  @Override
  final boolean isKnown(Schema schema) {
    if (schema == null) return false;
    byte first = schema.size() == 0 ? DataType.NULL : schema.getFields().get(0).type;
    if (first == DataType.BAG) return Schemas.rowOf(schema.getFields().get(0)) != null;
    if (first == DataType.BYTEARRAY) return false;
    throw needsBag();
  }

  private IllegalArgumentException needsBag() {
    return new IllegalArgumentException(function.name
        + " is an aggregate, so its first argument is a bag: " + function.name + "(rows.x) or "
        + function.name + "(rows.(x, y))");
  }

  @Override
  final List<Type> argumentTypes(Schema schema, Tuple input) throws IOException {
    List<Type> given = Schemas.typesOf(schema, input == null ? 1 : input.size());
    List<Type> others = given.subList(1, given.size());
    List<Type> types = new ArrayList<>();
    if (!takesNothing()) {
      types.addAll(isKnown(schema) ? Schemas.typesOf(Schemas.rowOf(schema.getFields().get(0)), 0)
                                   : Schemas.typesOf(null, widthOf(input, others.size())));
    }
    types.addAll(others);
    return types;
  }

  // An empty bag of no schema is taken to fill the parameters that the other arguments leave.
  private int widthOf(Tuple input, int otherCount) throws IOException {
    Iterator<Tuple> rows = rowsOf(input).iterator();
    if (rows.hasNext()) return rows.next().size();
    return Math.max(1, function.signatures.get(0).requiredCount - otherCount);
  }

  private Iterable<Tuple> rowsOf(Tuple input) throws IOException {
    if (input == null || input.isNull(0)) return Collections.emptyList();
    if (!(input.get(0) instanceof DataBag)) throw needsBag();
    return (DataBag) input.get(0);
  }

  final Group add(Group group, Tuple input) throws IOException {
    List<Object> others = input.getAll().subList(1, input.size());
    boolean countsOnly = site(input).argumentCount == 0;
    for (Tuple row : rowsOf(input)) {
      List<Object> fields = countsOnly ? Collections.emptyList() : row.getAll();
      Values.requireCount(site(input), fields.size() + others.size());
      Wire out = group.beginRow();
      Values.writeArguments(out, signature(), 0, fields);
      Values.writeArguments(out, signature(), fields.size(), others);
      group.endRow();
      progress();
    }
    return group;
  }

  final Object resultOf(Group group) {
    return Values.read(group.result(), signature().result);
  }
}
