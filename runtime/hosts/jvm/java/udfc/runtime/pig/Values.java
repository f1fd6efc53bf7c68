package udfc.runtime.pig;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.pig.data.BagFactory;
import org.apache.pig.data.DataBag;
import org.apache.pig.data.DataByteArray;
import org.apache.pig.data.DataType;
import org.apache.pig.data.Tuple;
import org.apache.pig.data.TupleFactory;
import org.joda.time.DateTime;
import org.joda.time.DateTimeZone;
import org.joda.time.LocalDate;
import udfc.runtime.Kind;
import udfc.runtime.Signature;
import udfc.runtime.Site;
import udfc.runtime.Type;
import udfc.runtime.Wire;

/** Between the wire and Pig's values, whose classes a schema does not always foretell. */
final class Values {
  static final TupleFactory TUPLES = TupleFactory.getInstance();

  private static final long MILLIS_PER_DAY = 86_400_000;

  private Values() {}

  /** Writes a call's arguments. Gives their zone, which is that of their first datetime. */
  static DateTimeZone writeRow(Wire out, Site site, List<Object> values) {
    Signature signature = site.signature();
    if (values.size() != site.argumentCount()) { // Rows with no schema may differ in length.
      throw new IllegalArgumentException("a row gives " + values.size() + " arguments, not "
          + site.argumentCount() + ", to " + signature.text);
    }
    DateTime first = signature.takesTimes ? firstDateTime(values) : null;
    DateTimeZone zone = first == null ? DateTimeZone.getDefault() : first.getZone();
    if (signature.takesTimes) out.putZone(zone.getID());
    for (int i = 0; i < values.size(); i++) write(out, values.get(i), signature.parameters.get(i));
    return zone;
  }

  private static DateTime firstDateTime(Object value) {
    if (value instanceof DateTime) return (DateTime) value;
    Object parts = value instanceof Map ? ((Map<?, ?>) value).values() : value;
    if (!(parts instanceof Iterable)) return null;
    for (Object part : (Iterable<?>) parts) {
      DateTime found = firstDateTime(part);
      if (found != null) return found;
    }
    return null;
  }

  private static void write(Wire out, Object value, Type wanted) {
    byte type = DataType.findType(value);
    switch (type) {
      case DataType.NULL: out.putNull(); break;
      case DataType.BOOLEAN: out.putBoolean((Boolean) value); break;
      case DataType.INTEGER: out.putInt(Kind.INT, (Integer) value); break;
      case DataType.LONG: out.putLong(Kind.BIGINT, (Long) value); break;
      case DataType.FLOAT: out.putFloat((Float) value); break;
      case DataType.DOUBLE: out.putDouble((Double) value); break;
      case DataType.BIGINTEGER: out.putDecimal(new BigDecimal((BigInteger) value)); break;
      case DataType.BIGDECIMAL: out.putDecimal((BigDecimal) value); break;
      case DataType.DATETIME:
        out.putLong(Kind.TIMESTAMP, Math.multiplyExact(((DateTime) value).getMillis(), 1000));
        break;
      case DataType.CHARARRAY: out.putString((String) value); break;
      case DataType.BYTEARRAY: out.putBytes(Kind.BINARY, ((DataByteArray) value).get()); break;
      default: writeContainer(out, value, wanted);
    }
  }

  private static void writeContainer(Wire out, Object value, Type wanted) {
    if (value instanceof DataBag && wanted.kind == Kind.ARRAY) {
      Type element = wanted.parts.get(0);
      out.putInt(Kind.ARRAY, Math.toIntExact(((DataBag) value).size()));
      for (Tuple item : (DataBag) value) {
        boolean wrapped = element.kind != Kind.STRUCT && item != null && item.size() == 1;
        write(out, wrapped ? item.getAll().get(0) : item, element);
      }
    } else if (value instanceof Map && wanted.kind == Kind.MAP) {
      out.putInt(Kind.MAP, ((Map<?, ?>) value).size());
      for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
        write(out, entry.getKey(), wanted.parts.get(0));
        write(out, entry.getValue(), wanted.parts.get(1));
      }
    } else if (value instanceof Tuple && wanted.kind == Kind.STRUCT
        && ((Tuple) value).size() == wanted.givenCount) {
      List<Object> fields = ((Tuple) value).getAll();
      out.putInt(Kind.STRUCT, wanted.parts.size());
      for (int i = 0; i < wanted.parts.size(); i++)
        write(out, fields.get(wanted.sources.get(i)), wanted.parts.get(i));
    } else {
      throw new IllegalArgumentException("an argument holds a " + DataType.findTypeName(value)
          + " where " + wanted + " is needed");
    }
  }

  static Object read(Wire in, Type type, DateTimeZone zone) {
    if (!in.isPresent()) return null;
    switch (type.kind) {
      case BOOLEAN: return in.getBoolean();
      case TINYINT: return (int) in.getByte();
      case SMALLINT: return (int) in.getShort();
      case INT: return in.getInt();
      case BIGINT: return in.getLong();
      case FLOAT: return in.getFloat();
      case DOUBLE: return in.getDouble();
      case DECIMAL: return in.getDecimal();
      case DATE:
        return new LocalDate(in.getInt() * MILLIS_PER_DAY, DateTimeZone.UTC)
            .toDateTimeAtStartOfDay(zone);
      case TIMESTAMP: return new DateTime(Math.floorDiv(in.getLong(), 1000), zone);
      case STRING: return in.getString();
      case BINARY: return new DataByteArray(in.getBytes());
      case ARRAY: return readBag(in, type.parts.get(0), zone);
      case MAP: return readMap(in, type, zone);
      default: in.getInt(); return readRow(in, type, zone);
    }
  }

  static Tuple readRow(Wire in, Type struct, DateTimeZone zone) {
    List<Object> fields = new ArrayList<>(struct.parts.size());
    for (Type part : struct.parts) fields.add(read(in, part, zone));
    return TUPLES.newTupleNoCopy(fields);
  }

  private static DataBag readBag(Wire in, Type element, DateTimeZone zone) {
    DataBag bag = BagFactory.getInstance().newDefaultBag();
    for (int left = in.getInt(); left > 0; left--) {
      Object item = read(in, element, zone);
      if (element.kind != Kind.STRUCT) {
        bag.add(TUPLES.newTuple(item));
      } else if (item != null) {
        bag.add((Tuple) item);
      } else {
        throw new IllegalArgumentException(
            "a result holds a null " + element + ", which a bag cannot");
      }
    }
    return bag;
  }

  private static Map<Object, Object> readMap(Wire in, Type type, DateTimeZone zone) {
    Map<Object, Object> entries = new LinkedHashMap<>();
    for (int left = in.getInt(); left > 0; left--) {
      entries.put(read(in, type.parts.get(0), zone), read(in, type.parts.get(1), zone));
    }
    return entries;
  }
}
