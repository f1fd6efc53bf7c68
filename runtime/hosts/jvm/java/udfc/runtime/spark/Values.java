package udfc.runtime.spark;

import static java.util.stream.Collectors.toList;

import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;
import udfc.runtime.Decoder;
import udfc.runtime.Encoder;
import udfc.runtime.Kind;
import udfc.runtime.Type;
import udfc.runtime.WallClock;
import udfc.runtime.Wire;

/** Between the wire and Catalyst's internal values. Text is never decoded. */
final class Values {
  private Values() {}

  /** Writes the values of one type that rows and arrays hold. */
  static final class Slot {
    final DataType type;
    final Encoder encoder;

    Slot(DataType type, Type wanted, ZoneId zone) {
      this.type = type;
      encoder = encoder(type, wanted, zone);
    }

    void write(Wire out, SpecializedGetters holder, int index) {
      encoder.write(out, holder.isNullAt(index) ? null : holder.get(index, type));
    }
  }

  static Slot[] slots(DataType[] types, List<Type> wanted, ZoneId zone) {
    Slot[] slots = new Slot[types.length];
    Arrays.setAll(slots, i -> new Slot(types[i], wanted.get(i), zone));
    return slots;
  }

  static void writeRow(Wire out, Slot[] slots, InternalRow row) {
    for (int i = 0; i < slots.length; i++) slots[i].write(out, row, i);
  }

  private static Encoder encoder(DataType type, Type wanted, ZoneId zone) {
    Kind kind = Types.fromSpark(type).kind;
    switch (kind) {
      case BOOLEAN: return (out, value) -> out.putBoolean((Boolean) value);
      case TINYINT: return (out, value) -> out.putByte((Byte) value);
      case SMALLINT: return (out, value) -> out.putShort((Short) value);
      case INT:
      case DATE: return (out, value) -> out.putInt(kind, (Integer) value);
      case BIGINT: return (out, value) -> out.putLong(kind, (Long) value);
      case TIMESTAMP:
        if (zone == null || !Types.isZoneless(type))
          return (out, value) -> out.putLong(kind, (Long) value);
        return (out, value) -> out.putLong(kind, WallClock.toInstant((Long) value, zone));
      case FLOAT: return (out, value) -> out.putFloat((Float) value);
      case DOUBLE: return (out, value) -> out.putDouble((Double) value);
      case DECIMAL: return (out, value) -> out.putDecimal(((Decimal) value).toJavaBigDecimal());
      case STRING: return (out, value) -> writeString(out, (UTF8String) value);
      case BINARY: return (out, value) -> out.putBytes(kind, (byte[]) value);
      case ARRAY: return arrayEncoder((ArrayType) type, wanted, zone);
      case MAP: return mapEncoder((MapType) type, wanted, zone);
      case STRUCT: return structEncoder((StructType) type, wanted, zone);
      default: return (out, value) -> out.putNull();
    }
  }

  private static void writeString(Wire out, UTF8String text) {
    if (text.getBaseObject() instanceof byte[]) {
      int offset = (int) (text.getBaseOffset() - Platform.BYTE_ARRAY_OFFSET);
      out.putBytes(Kind.STRING, (byte[]) text.getBaseObject(), offset, text.numBytes());
    } else {
      out.putBytes(Kind.STRING, text.getBytes());
    }
  }

  private static Encoder arrayEncoder(ArrayType type, Type wanted, ZoneId zone) {
    Slot element = new Slot(type.elementType(), wanted.parts.get(0), zone);
    return (out, value) -> {
      ArrayData array = (ArrayData) value;
      out.putInt(Kind.ARRAY, array.numElements());
      for (int i = 0; i < array.numElements(); i++) element.write(out, array, i);
    };
  }

  private static Encoder mapEncoder(MapType type, Type wanted, ZoneId zone) {
    Slot keys = new Slot(type.keyType(), wanted.parts.get(0), zone);
    Slot values = new Slot(type.valueType(), wanted.parts.get(1), zone);
    return (out, value) -> {
      MapData map = (MapData) value;
      out.putInt(Kind.MAP, map.numElements());
      for (int i = 0; i < map.numElements(); i++) {
        keys.write(out, map.keyArray(), i);
        values.write(out, map.valueArray(), i);
      }
    };
  }

  private static Encoder structEncoder(StructType type, Type wanted, ZoneId zone) {
    int[] sources = wanted.sources.stream().mapToInt(Integer::intValue).toArray();
    DataType[] given = Types.fieldsOf(type);
    Slot[] fields = slots(Arrays.stream(sources).mapToObj(i -> given[i]).toArray(DataType[]::new),
        wanted.parts, zone);
    return (out, value) -> {
      out.putInt(Kind.STRUCT, fields.length);
      for (int i = 0; i < fields.length; i++) fields[i].write(out, (InternalRow) value, sources[i]);
    };
  }

  static Decoder decoder(Type type) {
    List<Decoder> parts = type.parts.stream().map(Values::decoder).collect(toList());
    switch (type.kind) {
      case BOOLEAN: return Wire::getBoolean;
      case TINYINT: return Wire::getByte;
      case SMALLINT: return Wire::getShort;
      case INT:
      case DATE: return Wire::getInt;
      case BIGINT:
      case TIMESTAMP: return Wire::getLong;
      case FLOAT: return Wire::getFloat;
      case DOUBLE: return Wire::getDouble;
      case DECIMAL: return in -> Decimal.apply(in.getDecimal(), type.precision, type.scale);
      case STRING: return in -> UTF8String.fromBytes(in.getBytes());
      case BINARY: return Wire::getBytes;
      case ARRAY: return in -> new GenericArrayData(parts.get(0).readArray(in));
      case MAP: return in -> readMap(in, parts.get(0), parts.get(1));
      case STRUCT: return in -> new GenericInternalRow(Decoder.readStruct(parts, in));
      default: return in -> null;
    }
  }

  private static MapData readMap(Wire in, Decoder key, Decoder value) {
    Object[] keys = new Object[in.getInt()];
    Object[] values = new Object[keys.length];
    for (int i = 0; i < keys.length; i++) {
      keys[i] = key.read(in);
      values[i] = value.read(in);
    }
    return new ArrayBasedMapData(new GenericArrayData(keys), new GenericArrayData(values));
  }
}
