package udfc.runtime.spark;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import udfc.runtime.Kind;
import udfc.runtime.Type;

/** Between Spark's types and a spec's. */
final class Types {
  private static final Map<Kind, DataType> SCALARS = new EnumMap<>(Kind.class);

  static {
    SCALARS.put(Kind.VOID, DataTypes.NullType);
    SCALARS.put(Kind.BOOLEAN, DataTypes.BooleanType);
    SCALARS.put(Kind.TINYINT, DataTypes.ByteType);
    SCALARS.put(Kind.SMALLINT, DataTypes.ShortType);
    SCALARS.put(Kind.INT, DataTypes.IntegerType);
    SCALARS.put(Kind.BIGINT, DataTypes.LongType);
    SCALARS.put(Kind.FLOAT, DataTypes.FloatType);
    SCALARS.put(Kind.DOUBLE, DataTypes.DoubleType);
    SCALARS.put(Kind.DATE, DataTypes.DateType);
    SCALARS.put(Kind.TIMESTAMP, DataTypes.TimestampType);
    SCALARS.put(Kind.STRING, DataTypes.StringType);
    SCALARS.put(Kind.BINARY, DataTypes.BinaryType);
  }

  private Types() {}

  static boolean isZoneless(DataType type) {
    return type.equals(DataTypes.TimestampNTZType);
  }

  /** Whether the arguments hold a TIMESTAMP_NTZ and no TIMESTAMP, so that results have no zone. */
  static boolean areZoneless(DataType[] types) {
    return holds(types, DataTypes.TimestampNTZType) && !holds(types, DataTypes.TimestampType);
  }

  private static boolean holds(DataType[] types, DataType wanted) {
    return Arrays.stream(types).anyMatch(type -> type.existsRecursively(wanted::equals));
  }

  static DataType[] fieldsOf(StructType type) {
    return Arrays.stream(type.fields()).map(StructField::dataType).toArray(DataType[]::new);
  }

  static Type fromSpark(DataType type) {
    String name = type.simpleString();
    if (type instanceof DecimalType) {
      DecimalType decimal = (DecimalType) type;
      return new Type(Kind.DECIMAL, name, decimal.precision(), decimal.scale());
    }
    if (type instanceof ArrayType) {
      return new Type(Kind.ARRAY, name).with(null, fromSpark(((ArrayType) type).elementType()));
    }
    if (type instanceof MapType) {
      return new Type(Kind.MAP, name)
          .with(null, fromSpark(((MapType) type).keyType()))
          .with(null, fromSpark(((MapType) type).valueType()));
    }
    if (type instanceof StructType) {
      Type struct = new Type(Kind.STRUCT, name);
      for (StructField field : ((StructType) type).fields()) {
        struct.with(field.name(), fromSpark(field.dataType()));
      }
      return struct;
    }
    return new Type(scalarKind(type), name);
  }

  private static Kind scalarKind(DataType type) {
    if (type instanceof StringType) return Kind.STRING; // With any collation.
    if (isZoneless(type)) return Kind.TIMESTAMP;
    for (Map.Entry<Kind, DataType> scalar : SCALARS.entrySet()) {
      if (scalar.getValue().equals(type)) return scalar.getKey();
    }
    return Kind.OTHER;
  }

  /** If {@code zoneless}, timestamps become TIMESTAMP_NTZ. */
  static DataType toSpark(Type type, boolean zoneless) {
    DataType[] parts =
        type.parts.stream().map(part -> toSpark(part, zoneless)).toArray(DataType[]::new);
    switch (type.kind) {
      case DECIMAL: return DataTypes.createDecimalType(type.precision, type.scale);
      case TIMESTAMP: return zoneless ? DataTypes.TimestampNTZType : DataTypes.TimestampType;
      case ARRAY: return DataTypes.createArrayType(parts[0]);
      case MAP: return DataTypes.createMapType(parts[0], parts[1]);
      case STRUCT:
        StructType struct = new StructType();
        for (int i = 0; i < parts.length; i++)
          struct = struct.add(type.fieldNames.get(i), parts[i]);
        return struct;
      default: return SCALARS.get(type.kind);
    }
  }
}
