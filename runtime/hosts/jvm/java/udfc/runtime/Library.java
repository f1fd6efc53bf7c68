package udfc.runtime;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;

/** Loads the jar's native library. Each class loader gets a copy under a name of its own. */
final class Library {
  private static final String FOLDER_SETTING = "udfc.tmpdir";

  private static boolean loaded;

  private Library() {}

  // Not an initialiser, whose reason for failing would be shown only to the first caller.
  static synchronized void load() {
    if (loaded) return;
    byte[] image = image();
    String chosen = System.getProperty(FOLDER_SETTING);
    String[] usual = {System.getProperty("java.io.tmpdir"), System.getProperty("user.dir")};
    StringBuilder reasons = new StringBuilder();
    for (String folder : chosen == null ? usual : new String[] {chosen}) {
      try {
        loadFrom(Paths.get(folder), image);
        loaded = true;
        return;
      } catch (IOException | UnsatisfiedLinkError e) {
        reasons.append("\n  in ").append(folder).append(": ").append(e);
      }
    }
    throw new IllegalStateException("cannot load the jar's native library. It needs glibc 2.17 or "
        + "later, and a folder that can be written and is not mounted noexec; name one with -D"
        + FOLDER_SETTING + "=FOLDER." + reasons);
  }

  private static byte[] image() {
    String system = System.getProperty("os.name");
    String processor = System.getProperty("os.arch").replace("amd64", "x86_64");
    if (!system.equals("Linux")) {
      throw new IllegalStateException("the jar's functions run only on Linux, not on " + system);
    }
    byte[] image = Resources.read(processor + ".so");
    if (image == null) {
      throw new IllegalStateException(
          "the jar has no library for this node's processor; build it with --arch " + processor);
    }
    return image;
  }

  private static void loadFrom(Path folder, byte[] image) throws IOException {
    Path file = Files.createTempFile(folder, "udfc", ".so");
    try {
      System.load(Files.write(file, image).toAbsolutePath().toString());
    } finally {
      Files.delete(file);
    }
  }
}
