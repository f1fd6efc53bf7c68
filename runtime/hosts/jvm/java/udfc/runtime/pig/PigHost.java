package udfc.runtime.pig;

import static java.util.stream.Collectors.toList;

import java.time.ZoneId;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Properties;
import org.apache.pig.impl.util.UDFContext;
import org.joda.time.DateTimeZone;
import udfc.runtime.Argument;
import udfc.runtime.Function;
import udfc.runtime.Host;
import udfc.runtime.Shipped;
import udfc.runtime.Site;

/** Pig's side files are those that a script lists in the property udfc.files. */
enum PigHost implements Host {
  PIG;

  static Site bind(Function function, List<Argument> arguments) {
    return function.bind(arguments, PIG, defaultZone());
  }

  static Site siteOf(byte[] request) {
    return new Site(request, PIG, defaultZone());
  }

  // Pig makes pig.datetime.default.tz Joda's default zone.
  private static ZoneId defaultZone() {
    return ZoneId.of(DateTimeZone.getDefault().getID(), ZoneId.SHORT_IDS);
  }

  /** Their paths where the script runs, for Pig to ship. */
  static List<String> listedFiles() {
    Properties script = UDFContext.getUDFContext().getClientSystemProps();
    String listed = script == null ? "" : script.getProperty("udfc.files", "");
    return listed.isEmpty() ? Collections.emptyList() : Arrays.asList(listed.split(","));
  }

  /** A bag that goes through the combiner has no order. */
  @Override
  public int partition() {
    return -1;
  }

  @Override
  public List<String> sideFiles() {
    return listedFiles().stream().map(Shipped::onThisNode).collect(toList());
  }
}
