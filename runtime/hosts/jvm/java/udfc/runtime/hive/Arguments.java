package udfc.runtime.hive;

import static java.util.stream.Collectors.toList;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.commons.logging.LogFactory;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF.DeferredJavaObject;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF.DeferredObject;
import org.apache.hadoop.hive.serde2.objectinspector.ConstantObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.BinaryObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.BooleanObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.ByteObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.DoubleObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.FloatObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.HiveCharObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.HiveDecimalObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.IntObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.LongObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.ShortObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.StringObjectInspector;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.Text;
import udfc.runtime.Description;
import udfc.runtime.Encoder;
import udfc.runtime.Engine;
import udfc.runtime.Function;
import udfc.runtime.Kind;
import udfc.runtime.Site;
import udfc.runtime.Type;
import udfc.runtime.Wire;

/** Hive's values on their way in. They are read only through their inspectors. */
final class Arguments {
  private Arguments() {}

  static Site choose(String name, Class<?> caller, ObjectInspector[] arguments)
      throws UDFArgumentException {
    Function function = Description.FUNCTIONS.get(name);
    if (function.dependsOnOrder()) RowCheck.run(function, caller);
    try {
      List<Type> types = Arrays.stream(arguments).map(Arguments::typeOf).collect(toList());
      return function.choose(types);
    } catch (IllegalArgumentException e) {
      // Spark 4 keeps only the class's name in its message, and PySpark shows no cause.
      if (Engine.IS_SPARK) LogFactory.getLog(Arguments.class).error(e.getMessage());
      throw new UDFArgumentException(e.getMessage());
    }
  }

  /** The arguments' values, or null unless all are constants. */
  static DeferredObject[] constants(ObjectInspector[] arguments) {
    if (!Arrays.stream(arguments).allMatch(ConstantObjectInspector.class::isInstance)) return null;
    return Arrays.stream(arguments)
        .map(each -> ((ConstantObjectInspector) each).getWritableConstantValue())
        .map(DeferredJavaObject::new)
        .toArray(DeferredObject[]::new);
  }

  static Encoder[] encoders(ObjectInspector[] arguments) {
    return Arrays.stream(arguments).map(Arguments::encoder).toArray(Encoder[]::new);
  }

  static void write(Encoder[] encoders, Object[] values, Wire out) {
    for (int i = 0; i < encoders.length; i++) encoders[i].write(out, values[i]);
  }

  private static Type typeOf(ObjectInspector inspector) {
    String name = inspector.getTypeName();
    switch (inspector.getCategory()) {
      case PRIMITIVE:
        PrimitiveObjectInspector scalar = (PrimitiveObjectInspector) inspector;
        Kind kind = kindOf(scalar);
        if (kind != Kind.DECIMAL) return new Type(kind, name);
        if (isAnyDecimal(scalar)) return Type.ANY_DECIMAL;
        return new Type(kind, name, scalar.precision(), scalar.scale());
      case LIST:
        ListObjectInspector list = (ListObjectInspector) inspector;
        return new Type(Kind.ARRAY, name).with(null, typeOf(list.getListElementObjectInspector()));
      case MAP:
        MapObjectInspector map = (MapObjectInspector) inspector;
        return new Type(Kind.MAP, name)
            .with(null, typeOf(map.getMapKeyObjectInspector()))
            .with(null, typeOf(map.getMapValueObjectInspector()));
      case STRUCT:
        Type struct = new Type(Kind.STRUCT, name);
        for (StructField field : ((StructObjectInspector) inspector).getAllStructFieldRefs()) {
          struct.with(field.getFieldName(), typeOf(field.getFieldObjectInspector()));
        }
        return struct;
      default: return new Type(Kind.OTHER, name);
    }
  }

  private static Kind kindOf(PrimitiveObjectInspector inspector) {
    switch (inspector.getPrimitiveCategory()) {
      case VOID: return Kind.VOID;
      case BOOLEAN: return Kind.BOOLEAN;
      case BYTE: return Kind.TINYINT;
      case SHORT: return Kind.SMALLINT;
      case INT: return Kind.INT;
      case LONG: return Kind.BIGINT;
      case FLOAT: return Kind.FLOAT;
      case DOUBLE: return Kind.DOUBLE;
      case DECIMAL: return Kind.DECIMAL;
      case DATE: return Kind.DATE;
      case TIMESTAMP: return Kind.TIMESTAMP;
      case STRING:
      case VARCHAR:
      case CHAR: return Kind.STRING;
      case BINARY: return Kind.BINARY;
      default: return Kind.OTHER;
    }
  }

  private static Encoder encoder(ObjectInspector inspector) {
    switch (inspector.getCategory()) {
      case LIST: return listEncoder((ListObjectInspector) inspector);
      case MAP: return mapEncoder((MapObjectInspector) inspector);
      case STRUCT: return structEncoder((StructObjectInspector) inspector);
      default: return scalarEncoder((PrimitiveObjectInspector) inspector);
    }
  }

  private static Encoder scalarEncoder(PrimitiveObjectInspector of) {
    switch (kindOf(of)) {
      case BOOLEAN: return (out, value) -> out.putBoolean(((BooleanObjectInspector) of).get(value));
      case TINYINT: return (out, value) -> out.putByte(((ByteObjectInspector) of).get(value));
      case SMALLINT: return (out, value) -> out.putShort(((ShortObjectInspector) of).get(value));
      case INT: return (out, value) -> out.putInt(Kind.INT, ((IntObjectInspector) of).get(value));
      case BIGINT:
        return (out, value) -> out.putLong(Kind.BIGINT, ((LongObjectInspector) of).get(value));
      case FLOAT: return (out, value) -> out.putFloat(((FloatObjectInspector) of).get(value));
      case DOUBLE: return (out, value) -> out.putDouble(((DoubleObjectInspector) of).get(value));
      case DECIMAL: return decimalEncoder((HiveDecimalObjectInspector) of);
      case DATE:
      case TIMESTAMP: return Times.OF_THIS_ENGINE.encoder(kindOf(of), of);
      case STRING: return stringEncoder(of);
      case BINARY:
        return (out, value) -> {
          BytesWritable bytes = ((BinaryObjectInspector) of).getPrimitiveWritableObject(value);
          out.putBytes(Kind.BINARY, bytes.getBytes(), 0, bytes.getLength());
        };
      default: return (out, value) -> out.putNull();
    }
  }

  // Spark 3 gives every decimal this inspector, which claims to be for decimal(38,18).
  private static boolean isAnyDecimal(ObjectInspector inspector) {
    return inspector == PrimitiveObjectInspectorFactory.javaHiveDecimalObjectInspector;
  }

  // An inspector gives null for a value that does not fit its precision.
  private static Encoder decimalEncoder(HiveDecimalObjectInspector inspector) {
    Encoder digits = (out, value) -> out.putDecimal(((HiveDecimal) value).bigDecimalValue());
    if (isAnyDecimal(inspector)) return digits;
    return (out, value) -> digits.write(out, inspector.getPrimitiveJavaObject(value));
  }

  private static Encoder stringEncoder(PrimitiveObjectInspector inspector) {
    if (inspector instanceof StringObjectInspector && inspector.preferWritable()) {
      StringObjectInspector strings = (StringObjectInspector) inspector;
      return (out, value) -> {
        Text text = strings.getPrimitiveWritableObject(value);
        out.putBytes(Kind.STRING, text.getBytes(), 0, text.getLength());
      };
    }
    if (inspector instanceof HiveCharObjectInspector) {
      HiveCharObjectInspector chars = (HiveCharObjectInspector) inspector;
      return (out, value) -> out.putString(chars.getPrimitiveJavaObject(value).getStrippedValue());
    }
    return (out, value) -> out.putString(inspector.getPrimitiveJavaObject(value).toString());
  }

  private static Encoder listEncoder(ListObjectInspector list) {
    Encoder element = encoder(list.getListElementObjectInspector());
    Encoder items = (out, value) -> {
      out.putInt(Kind.ARRAY, ((List<?>) value).size());
      for (Object item : (List<?>) value) element.write(out, item);
    };
    // A lazy container may turn out to be null only when it is read.
    return (out, value) -> items.write(out, list.getList(value));
  }

  private static Encoder mapEncoder(MapObjectInspector map) {
    Encoder keys = encoder(map.getMapKeyObjectInspector());
    Encoder values = encoder(map.getMapValueObjectInspector());
    Encoder entries = (out, value) -> {
      out.putInt(Kind.MAP, ((Map<?, ?>) value).size());
      for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
        keys.write(out, entry.getKey());
        values.write(out, entry.getValue());
      }
    };
    return (out, value) -> entries.write(out, map.getMap(value));
  }

  private static Encoder structEncoder(StructObjectInspector struct) {
    Encoder[] encoders = encoders(fieldsOf(struct));
    Encoder fields = (out, value) -> {
      List<?> given = (List<?>) value;
      out.putInt(Kind.STRUCT, encoders.length);
      for (int i = 0; i < encoders.length; i++) {
        encoders[i].write(out, i < given.size() ? given.get(i) : null);
      }
    };
    return (out, value) -> fields.write(out, struct.getStructFieldsDataAsList(value));
  }

  static ObjectInspector[] fieldsOf(StructObjectInspector struct) {
    return struct.getAllStructFieldRefs().stream()
        .map(StructField::getFieldObjectInspector)
        .toArray(ObjectInspector[]::new);
  }
}
