package udfc.runtime.pig;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.pig.data.DataBag;
import org.apache.pig.data.DataByteArray;
import org.apache.pig.data.DataType;
import org.apache.pig.data.Tuple;
import org.apache.pig.impl.logicalLayer.FrontendException;
import org.apache.pig.impl.logicalLayer.schema.Schema;
import org.apache.pig.impl.logicalLayer.schema.Schema.FieldSchema;
import org.joda.time.DateTime;
import udfc.runtime.Argument;
import udfc.runtime.Function;
import udfc.runtime.Kind;
import udfc.runtime.Type;

/** Between Pig's schemas and a spec's types. */
final class Schemas {
  /** A bytearray: a binary, text that has not been given a type, or any value of unknown schema. */
  static final Type UNTYPED = new Type(Kind.BINARY, "bytearray") {
    @Override
    public List<Type> readings(Function function) {
      return Arrays.asList(this, Function.UNKNOWN);
    }
  };

  private static final Type DATETIME = new Type(Kind.TIMESTAMP, "datetime") {
    @Override
    public List<Type> readings(Function function) {
      return Arrays.asList(this, new Type(Kind.DATE, name));
    }
  };

  private Schemas() {}

  /** A schema's fields as arguments. Where Pig has no schema, there are {@code count} of them. */
  static List<Argument> argumentsOf(Schema schema, int count) {
    if (schema == null) return new ArrayList<>(Collections.nCopies(count, new Argument(UNTYPED)));
    List<Argument> arguments = new ArrayList<>();
    for (FieldSchema field : schema.getFields()) {
      arguments.add(new Argument(typeOf(field), nameOf(field, schema), null));
    }
    return arguments;
  }

  // After a join or FLATTEN, "hits::time" is also known as "time", unless another field is too.
  private static String nameOf(FieldSchema field, Schema schema) {
    if (field.alias == null) return null;
    String last = field.alias.replaceFirst(".*::", "");
    long sharing =
        schema.getFields().stream()
            .filter(
                other -> other.alias != null && other.alias.replaceFirst(".*::", "").equals(last))
            .count();
    return sharing == 1 ? last : field.alias;
  }

  /** The fields of a bag's tuples, or null if they are unknown. */
  static Schema rowOf(FieldSchema bag) {
    if (isUnknown(bag.schema)) return null;
    FieldSchema tuple = bag.schema.getFields().get(0);
    Schema fields = tuple.type == DataType.TUPLE ? tuple.schema : bag.schema;
    return isUnknown(fields) ? null : fields;
  }

  private static boolean isUnknown(Schema schema) {
    return schema == null || schema.size() == 0;
  }

  private static Type typeOf(FieldSchema field) {
    String name = DataType.findTypeName(field.type);
    switch (field.type) {
      case DataType.BOOLEAN: return new Type(Kind.BOOLEAN, name);
      case DataType.INTEGER: return new Type(Kind.INT, name);
      case DataType.LONG: return new Type(Kind.BIGINT, name);
      case DataType.FLOAT: return new Type(Kind.FLOAT, name);
      case DataType.DOUBLE: return new Type(Kind.DOUBLE, name);
      case DataType.BIGINTEGER:
      case DataType.BIGDECIMAL: return Type.ANY_DECIMAL;
      case DataType.DATETIME: return DATETIME;
      case DataType.CHARARRAY: return new Type(Kind.STRING, name);
      case DataType.TUPLE:
        return isUnknown(field.schema) ? Function.UNKNOWN : tupleType(field.schema);
      case DataType.BAG: return bagType(rowOf(field));
      case DataType.MAP:
        Type value = isUnknown(field.schema) ? UNTYPED : typeOf(field.schema.getFields().get(0));
        return new Type(Kind.MAP, "[" + value + "]")
            .with(null, new Type(Kind.STRING, "chararray"))
            .with(null, value);
      default: return UNTYPED;
    }
  }

  private static Type tupleType(Schema fields) {
    Type tuple = new Type(Kind.STRUCT, "tuple");
    for (FieldSchema field : fields.getFields()) {
      String name = nameOf(field, fields);
      tuple.with(name == null ? "col" + (tuple.parts.size() + 1) : name, typeOf(field));
    }
    return tuple;
  }

  // A bag holds only tuples, so one field may stand for an element that is no struct.
  private static Type bagType(Schema fields) {
    Type tuple = fields == null ? Function.UNKNOWN : tupleType(fields);
    Type bag = new Type(Kind.ARRAY, "bag") {
      @Override
      public List<Type> readings(Function function) {
        List<Type> readings = new ArrayList<>();
        if (tuple.parts.size() == 1 && tuple.parts.get(0).kind != Kind.STRUCT) {
          readings.addAll(new Type(kind, name).with(null, tuple.parts.get(0)).readings(function));
        }
        readings.addAll(super.readings(function));
        return readings;
      }
    };
    return bag.with(null, tuple);
  }

  static FieldSchema fieldOf(String name, Type type) throws FrontendException {
    switch (type.kind) {
      case STRUCT: return new FieldSchema(name, fieldsOf(type), DataType.TUPLE);
      case MAP:
        if (type.parts.get(0).kind != Kind.STRING) {
          throw new IllegalArgumentException("Pig's maps have string keys, unlike " + type);
        }
        return new FieldSchema(name, new Schema(fieldOf(null, type.parts.get(1))), DataType.MAP);
      case ARRAY: return bagOf(name, type.parts.get(0));
      default: return new FieldSchema(name, scalarTypeOf(type.kind));
    }
  }

  static FieldSchema bagOf(String name, Type element) throws FrontendException {
    FieldSchema tuple = element.kind == Kind.STRUCT
        ? fieldOf(null, element)
        : new FieldSchema("element", new Schema(fieldOf("value", element)), DataType.TUPLE);
    return new FieldSchema(name, new Schema(tuple), DataType.BAG);
  }

  static Schema fieldsOf(Type struct) throws FrontendException {
    Schema fields = new Schema();
    for (Type part : struct.parts) fields.add(fieldOf(struct.fieldNames.get(fields.size()), part));
    return fields;
  }

  /** The class that Pig takes to stand for one of its types. */
  static Class<?> classOf(byte type) {
    Class<?>[] classes = {Boolean.class, Integer.class, Long.class, Float.class, Double.class,
        BigDecimal.class, DateTime.class, String.class, Tuple.class, DataBag.class, Map.class};
    for (Class<?> each : classes) {
      if (DataType.findType(each) == type) return each;
    }
    return DataByteArray.class;
  }

  private static byte scalarTypeOf(Kind kind) {
    switch (kind) {
      case BOOLEAN: return DataType.BOOLEAN;
      case TINYINT:
      case SMALLINT:
      case INT: return DataType.INTEGER;
      case BIGINT: return DataType.LONG;
      case FLOAT: return DataType.FLOAT;
      case DOUBLE: return DataType.DOUBLE;
      case DECIMAL: return DataType.BIGDECIMAL;
      case DATE:
      case TIMESTAMP: return DataType.DATETIME;
      case STRING: return DataType.CHARARRAY;
      default: return DataType.BYTEARRAY;
    }
  }
}
