package udfc.runtime.hive;

import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF.DeferredObject;
import org.apache.hadoop.hive.serde2.io.ByteWritable;
import org.apache.hadoop.hive.serde2.io.DoubleWritable;
import org.apache.hadoop.hive.serde2.io.ShortWritable;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.BooleanObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.ByteObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.DoubleObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.FloatObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.IntObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.LongObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.ShortObjectInspector;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import udfc.runtime.Call;
import udfc.runtime.Kind;
import udfc.runtime.Numbers;
import udfc.runtime.Signature;

/** A call whose arguments and result all cross in registers. */
final class NumericCall {
  private final Reader[] readers;
  private final LongFunction<Object> result;
  private int nulls;

  private interface Reader extends ToLongFunction<Object> {}

  private NumericCall(Reader[] readers, Kind result) {
    this.readers = readers;
    this.result = writer(result);
  }

  /** Null if some argument needs the wire, to be converted or checked. */
  static NumericCall of(Signature signature, ObjectInspector[] arguments) {
    if (!signature.fitsRegisters) return null;
    Reader[] readers = new Reader[arguments.length];
    for (int i = 0; i < readers.length; i++) {
      Kind given = Binder.kindOf((PrimitiveObjectInspector) arguments[i]);
      if (!given.isWithin(signature.parameters.get(i).kind)) return null;
      readers[i] = reader(given, arguments[i]);
    }
    return new NumericCall(readers, signature.result.kind);
  }

  Object apply(Call call, DeferredObject[] arguments) throws HiveException {
    nulls = 0;
    long bits = call.applyToNumbers(
        read(arguments, 0), read(arguments, 1), read(arguments, 2), read(arguments, 3), nulls);
    return call.gaveNumber() ? result.apply(bits) : null;
  }

  private long read(DeferredObject[] arguments, int index) throws HiveException {
    if (index >= readers.length) return 0;
    Object value = arguments[index].get();
    if (value != null) return readers[index].applyAsLong(value);
    nulls |= 1 << index;
    return 0;
  }

  private static Reader reader(Kind kind, ObjectInspector of) {
    switch (kind) {
      case BOOLEAN: return value -> Numbers.bits(((BooleanObjectInspector) of).get(value));
      case TINYINT: return ((ByteObjectInspector) of)::get;
      case SMALLINT: return ((ShortObjectInspector) of)::get;
      case INT: return ((IntObjectInspector) of)::get;
      case BIGINT: return ((LongObjectInspector) of)::get;
      case FLOAT: return value -> Numbers.bits(((FloatObjectInspector) of).get(value));
      default: return value -> Numbers.bits(((DoubleObjectInspector) of).get(value));
    }
  }

  private static LongFunction<Object> writer(Kind kind) {
    switch (kind) {
      case BOOLEAN: return bits -> new BooleanWritable(bits != 0);
      case TINYINT: return bits -> new ByteWritable((byte) bits);
      case SMALLINT: return bits -> new ShortWritable((short) bits);
      case INT: return bits -> new IntWritable((int) bits);
      case BIGINT: return LongWritable::new;
      case FLOAT: return bits -> new FloatWritable(Float.intBitsToFloat((int) bits));
      default: return bits -> new DoubleWritable(Double.longBitsToDouble(bits));
    }
  }
}
