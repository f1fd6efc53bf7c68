package udfc.runtime.hive;

import static java.util.stream.Collectors.toList;
import static org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory.getStandardListObjectInspector;
import static org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory.getStandardMapObjectInspector;
import static org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory.getStandardStructObjectInspector;
import static org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory.getPrimitiveWritableObjectInspector;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.serde2.io.ByteWritable;
import org.apache.hadoop.hive.serde2.io.DoubleWritable;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.io.ShortWritable;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import udfc.runtime.Decoder;
import udfc.runtime.Kind;
import udfc.runtime.Site;
import udfc.runtime.Type;

/** Values on their way out to Hive. They are Writables, which vectorised plans assume. */
final class Results {
  private final Times times;

  Results(Site site) {
    times = Times.in(site.zone);
  }

  ObjectInspector inspector(Type type) {
    List<ObjectInspector> parts = type.parts.stream().map(this::inspector).collect(toList());
    switch (type.kind) {
      case ARRAY: return getStandardListObjectInspector(parts.get(0));
      case MAP: return getStandardMapObjectInspector(parts.get(0), parts.get(1));
      case STRUCT: return getStandardStructObjectInspector(type.fieldNames, parts);
      case DATE:
      case TIMESTAMP: return times.inspector(type.kind);
      case DECIMAL:
        return getPrimitiveWritableObjectInspector(
            TypeInfoFactory.getDecimalTypeInfo(type.precision, type.scale));
      default:
        return getPrimitiveWritableObjectInspector(TypeInfoFactory.getPrimitiveTypeInfo(type.name));
    }
  }

  /** For a value that the engine has done with before it asks for the next. */
  Decoder reusingDecoder(Type type) {
    if (type.kind != Kind.STRING) return decoder(type);
    Text text = new Text();
    return in -> {
      int size = in.getInt();
      if (size > text.getBytes().length) text.set(new byte[Math.max(size, size + size / 2)]);
      in.getBytes(text.getBytes(), size);
      text.set(text.getBytes(), 0, size); // Text has no other way to set its length.
      return text;
    };
  }

  Decoder decoder(Type type) {
    List<Decoder> parts = type.parts.stream().map(this::decoder).collect(toList());
    switch (type.kind) {
      case BOOLEAN: return in -> new BooleanWritable(in.getBoolean());
      case TINYINT: return in -> new ByteWritable(in.getByte());
      case SMALLINT: return in -> new ShortWritable(in.getShort());
      case INT: return in -> new IntWritable(in.getInt());
      case BIGINT: return in -> new LongWritable(in.getLong());
      case FLOAT: return in -> new FloatWritable(in.getFloat());
      case DOUBLE: return in -> new DoubleWritable(in.getDouble());
      case DECIMAL: return in -> new HiveDecimalWritable(HiveDecimal.create(in.getDecimal()));
      case DATE:
      case TIMESTAMP: return times.decoder(type.kind);
      case STRING: return in -> new Text(in.getBytes());
      case BINARY: return in -> new BytesWritable(in.getBytes());
      case ARRAY: return in -> new ArrayList<>(Arrays.asList(parts.get(0).readArray(in)));
      case MAP: return mapDecoder(parts.get(0), parts.get(1));
      case STRUCT: return in -> new ArrayList<>(Arrays.asList(Decoder.readStruct(parts, in)));
      default: return in -> null;
    }
  }

  private static Decoder mapDecoder(Decoder keys, Decoder values) {
    return in -> {
      Map<Object, Object> entries = new LinkedHashMap<>();
      for (int left = in.getInt(); left > 0; left--) entries.put(keys.read(in), values.read(in));
      return entries;
    };
  }
}
