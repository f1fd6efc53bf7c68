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
import org.joda.time.DateTimeZone;
import udfc.runtime.Argument;
import udfc.runtime.Group;

/** What an {@link Aggregate} and its stages share: reading rows from a bag and other arguments. */
public abstract class Grouping extends Adapter {
  Grouping(String name) {
    super(name);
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
  final List<Argument> argumentsOf(Schema schema, Tuple input) throws IOException {
    List<Argument> given = Schemas.argumentsOf(schema, input == null ? 1 : input.size());
    List<Argument> others = given.subList(1, given.size());
    List<Argument> arguments = new ArrayList<>();
    // If it takes none, as with COUNT, the bag's fields do not matter.
    if (function.takesArguments) {
      arguments.addAll(isKnown(schema)
              ? Schemas.argumentsOf(Schemas.rowOf(schema.getFields().get(0)), 0)
              : Schemas.argumentsOf(null, widthOf(input, others.size())));
    }
    arguments.addAll(others);
    return arguments;
  }

  // An empty bag of no schema is taken to fill the parameters that the other arguments leave.
  private int widthOf(Tuple input, int otherCount) throws IOException {
    Iterator<Tuple> rows = rowsOf(input).iterator();
    if (rows.hasNext()) return rows.next().size();
    return Math.max(1, function.requiredCounts.get(0) - otherCount);
  }

  private Iterable<Tuple> rowsOf(Tuple input) throws IOException {
    if (input == null || input.isNull(0)) return Collections.emptyList();
    if (!(input.get(0) instanceof DataBag)) throw needsBag();
    return (DataBag) input.get(0);
  }

  final Group add(Group group, Tuple input) throws IOException {
    List<Object> others = input.getAll().subList(1, input.size());
    boolean countsOnly = site(input).argumentCount() == 0;
    for (Tuple row : rowsOf(input)) {
      List<Object> arguments = new ArrayList<>(countsOnly ? Collections.emptyList() : row.getAll());
      arguments.addAll(others);
      Values.writeRow(group.beginRow(), site(input), arguments);
      group.endRow();
      progress();
    }
    return group;
  }

  final Object resultOf(Group group) {
    return Values.read(group.result(), result(), DateTimeZone.getDefault());
  }
}
