package udfc.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.pig.ExecType;
import org.apache.pig.PigServer;
import org.apache.pig.ResourceSchema;
import org.apache.pig.ResourceSchema.ResourceFieldSchema;
import org.apache.pig.builtin.JsonLoader;
import org.apache.pig.data.BagFactory;
import org.apache.pig.data.DataBag;
import org.apache.pig.data.DataByteArray;
import org.apache.pig.data.DataType;
import org.apache.pig.data.Tuple;
import org.apache.pig.data.TupleFactory;
import org.apache.pig.impl.logicalLayer.schema.Schema;
import org.apache.pig.impl.util.PropertiesUtil;
import org.joda.time.DateTime;
import org.joda.time.DateTimeZone;

/** Pig in local mode. A statement that ends with DUMP gives that relation's rows. */
final class PigEngine implements Shell.Engine {
  private static final Pattern DUMP = Pattern.compile("(?s)(.*)DUMP (\\w+);\\s*");

  // A bag whose tuples have this name stands for an array of anything but structs.
  private static final String ELEMENT = "element";

  private final Path folder;
  private final PigServer pig;
  private final LocalJobs jobs = new LocalJobs();

  PigEngine(Path folder) throws IOException {
    this.folder = folder;
    Properties settings = PropertiesUtil.loadDefaultProperties();
    settings.put("pig.temp.dir", folder.resolve("pig").toString());
    settings.put("hadoop.tmp.dir", folder.resolve("hadoop").toString());
    settings.put("mapreduce.jobtracker.staging.root.dir", folder.resolve("staging").toString());
    settings.put("mapreduce.task.io.sort.mb", "16");
    settings.put("pig.jobcontrol.sleep", "10");
    settings.put("pig.datetime.default.tz", "UTC");
    settings.put("stop.on.failure", "true");
    pig = new PigServer(ExecType.LOCAL, settings);
  }

  @Override
  public void source(Path script) throws IOException {
    pig.registerScript(script.toString());
  }

  @Override
  public void createTable(String name, String columns, List<?> rows) throws IOException {
    List<String> lines = new ArrayList<>();
    for (Object row : rows) lines.add(Json.write(row));
    Path file = Files.write(Files.createTempFile(folder, "table", ".jsonl"), lines, UTF_8);
    pig.registerQuery(name + " = LOAD '" + file.toUri() + "' USING " + Loader.class.getName() + "('"
        + columns + "');");
  }

  @Override
  public List<?> run(String statement) throws Exception {
    return jobs.explaining(() -> execute(statement));
  }

  private List<?> execute(String statement) throws IOException {
    Matcher dump = DUMP.matcher(statement);
    String script = dump.matches() ? dump.group(1) : statement;
    pig.registerScript(new ByteArrayInputStream(script.getBytes(UTF_8)));
    List<Object> rows = new ArrayList<>();
    if (!dump.matches()) return rows;
    Schema schema = pig.dumpSchema(dump.group(2));
    for (Iterator<Tuple> each = pig.openIterator(dump.group(2)); each.hasNext();) {
      rows.add(Json.fields(toJson(each.next(), schema)));
    }
    return rows;
  }

  private static Object fromJson(Object value, ResourceFieldSchema field) {
    if (value == null) return null;
    switch (field.getType()) {
      case DataType.BAG:
        ResourceFieldSchema tuple = field.getSchema().getFields()[0];
        DataBag bag = BagFactory.getInstance().newDefaultBag();
        for (Object item : (List<?>) value) {
          boolean wrapped = ELEMENT.equals(tuple.getName());
          bag.add(
              (Tuple) fromJson(wrapped ? java.util.Collections.singletonList(item) : item, tuple));
        }
        return bag;
      case DataType.MAP:
        Map<Object, Object> entries = new LinkedHashMap<>();
        for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
          entries.put(entry.getKey(), fromJson(entry.getValue(), field.getSchema().getFields()[0]));
        }
        return entries;
      case DataType.TUPLE: return tupleFromJson(value, field.getSchema());
      default: return scalarFromJson((String) value, field.getType());
    }
  }

  private static Tuple tupleFromJson(Object value, ResourceSchema schema) {
    Tuple tuple = TupleFactory.getInstance().newTuple();
    List<?> fields = Json.fields(value);
    for (ResourceFieldSchema field : schema.getFields()) {
      tuple.append(fromJson(fields.get(tuple.size()), field));
    }
    return tuple;
  }

  private static Object scalarFromJson(String text, byte type) {
    switch (type) {
      case DataType.BOOLEAN: return Boolean.valueOf(text);
      case DataType.INTEGER: return Integer.valueOf(text);
      case DataType.LONG: return Long.valueOf(text);
      case DataType.FLOAT: return Float.valueOf(text);
      case DataType.DOUBLE: return Double.valueOf(text);
      case DataType.BIGDECIMAL: return new BigDecimal(text);
      case DataType.BYTEARRAY: return new DataByteArray(Json.binary(text));
      case DataType.DATETIME:
        long millis = Json.timestamp(text).toInstant(ZoneOffset.UTC).toEpochMilli();
        return new DateTime(millis, DateTimeZone.UTC);
      default: return text;
    }
  }

  /** The schema describes what is inside the value, and is null where Pig does not know. */
  private static Object toJson(Object value, Schema inner) throws IOException {
    Map<String, Object> members = new LinkedHashMap<>();
    if (value instanceof Tuple) {
      for (Object item : ((Tuple) value).getAll()) {
        Schema.FieldSchema field = field(inner, members.size());
        String name = field.alias == null ? "$" + members.size() : field.alias;
        members.put(name, toJson(item, field.schema));
      }
      return members;
    }
    if (value instanceof Map) {
      for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
        members.put((String) entry.getKey(), toJson(entry.getValue(), field(inner, 0).schema));
      }
      return members;
    }
    if (value instanceof DataBag) {
      Schema.FieldSchema tuple = field(inner, 0);
      List<Object> items = new ArrayList<>();
      for (Tuple item : (DataBag) value) {
        Object fields = toJson(item, tuple.schema);
        items.add(ELEMENT.equals(tuple.alias) ? Json.fields(fields).get(0) : fields);
      }
      return items;
    }
    if (value instanceof DateTime) return ((DateTime) value).toString("yyyy-MM-dd HH:mm:ss.SSS");
    return value instanceof DataByteArray ? ((DataByteArray) value).get() : value;
  }

  private static Schema.FieldSchema field(Schema schema, int index) {
    boolean known = schema != null && index < schema.size();
    return known ? schema.getFields().get(index) : new Schema.FieldSchema(null, DataType.BYTEARRAY);
  }

  /** Reads the files of createTable. Pig's own text formats lose nulls and nested values. */
  public static final class Loader extends JsonLoader {
    public Loader(String columns) throws IOException {
      super(columns);
    }

    @Override
    public Tuple getNext() throws IOException {
      try {
        if (!reader.nextKeyValue()) return null;
        return tupleFromJson(Json.read(reader.getCurrentValue().toString()), schema);
      } catch (InterruptedException e) {
        throw new IOException(e);
      }
    }
  }
}
