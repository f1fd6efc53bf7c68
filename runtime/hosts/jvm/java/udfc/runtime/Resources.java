package udfc.runtime;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLConnection;

/** The files that the jar holds beside these classes. */
final class Resources {
  private Resources() {}

  /** Gives null if there is no such file. */
  static byte[] read(String name) {
    URL place = Resources.class.getResource(name);
    if (place == null) return null;
    try {
      URLConnection connection = place.openConnection();
      // The JVM's cached copy of a jar may be an older build, or closed by another session.
      connection.setUseCaches(false);
      try (DataInputStream in = new DataInputStream(connection.getInputStream())) {
        byte[] bytes = new byte[connection.getContentLength()];
        in.readFully(bytes);
        return bytes;
      }
    } catch (IOException e) {
      throw new IllegalStateException("cannot read " + place, e);
    }
  }
}
