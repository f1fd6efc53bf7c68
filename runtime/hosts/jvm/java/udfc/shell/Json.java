package udfc.shell;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** JSON as udf_json_write.h spells values, through the Jackson that every engine brings. */
final class Json {
  private static final ObjectMapper MAPPER = new ObjectMapper();

  private Json() {}

  /** Gives lists, maps, nulls and strings. Every scalar stays text, so no digit is lost. */
  static Object read(String text) throws IOException {
    try (JsonParser parser = MAPPER.getFactory().createParser(text)) {
      parser.nextToken();
      return read(parser);
    }
  }

  private static Object read(JsonParser parser) throws IOException {
    if (parser.isExpectedStartArrayToken()) {
      List<Object> items = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) items.add(read(parser));
      return items;
    }
    if (parser.isExpectedStartObjectToken()) {
      Map<String, Object> members = new LinkedHashMap<>();
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
        parser.nextToken();
        members.put(name, read(parser));
      }
      return members;
    }
    return parser.getCurrentToken() == JsonToken.VALUE_NULL ? null : parser.getText();
  }

  static String write(Object value) throws IOException {
    return MAPPER.writeValueAsString(value);
  }

  /** The fields of a struct, written as an object, or of a row, written as an array. */
  static List<?> fields(Object value) {
    return value instanceof Map ? new ArrayList<>(((Map<?, ?>) value).values()) : (List<?>) value;
  }

  static String key(Object value) throws IOException {
    if (value instanceof String) return (String) value;
    return value instanceof byte[] ? Base64.getEncoder().encodeToString((byte[]) value)
                                   : write(value);
  }

  static byte[] binary(Object value) {
    return Base64.getDecoder().decode((String) value);
  }

  static String text(LocalDateTime timestamp) {
    return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(timestamp).replace('T', ' ');
  }

  static LocalDateTime timestamp(Object value) {
    String text = ((String) value).replace(' ', 'T');
    return LocalDateTime.parse(text.contains("T") ? text : text + "T00:00");
  }
}
