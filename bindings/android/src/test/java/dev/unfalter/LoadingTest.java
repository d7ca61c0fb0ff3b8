package dev.unfalter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.List;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Which native library is loaded, and from where. */
public class LoadingTest {
  @org.junit.Rule public final TemporaryFolder scratch = new TemporaryFolder();

  /** A user's program. */
  public static final class Program {
    private Program() {}

    public static void main(String[] arguments) throws IOException {
      byte[] bytes = Files.readAllBytes(Paths.get(arguments[0]));
      try (Cleaner cleaner = new Cleaner(ModelFile.fromBytes(bytes, "mine"))) {
        System.out.print(cleaner.clean("we we left"));
      }
    }
  }

  @Test
  public void theseTestsRunTheLibraryThatAndroidGets() throws IOException {
    Desktop.assumeLinuxOnX86();
    assertTrue(Cleaner.kernels().matches("avx512-vnni|avx2|scalar"));
    Path shipped = Desktop.BUILD.resolve("jni/x86_64/libunfalter_jni.so").toRealPath();
    List<String> maps = Files.readAllLines(Paths.get("/proc/self/maps"));
    maps.removeIf(line -> !line.contains("unfalter_jni"));
    assertTrue(maps.toString(), maps.get(0).endsWith(shipped.toString()));
  }

  @Test
  public void theJarNeedsNothingElseAndLeavesNoFile() throws Exception {
    ProcessBuilder java =
        new ProcessBuilder(
            Paths.get(System.getProperty("java.home"), "bin", "java").toString(),
            "-Djava.io.tmpdir=" + scratch.getRoot(),
            "-cp",
            Desktop.BUILD.resolve("unfalter.jar")
                + File.pathSeparator
                + Desktop.BUILD.resolve("tests"),
            Program.class.getName(),
            Desktop.MODELS.resolve("open.tflite").toString());
    java.environment().remove("LD_LIBRARY_PATH");
    Process program = java.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    assertEquals("we left", new String(ModelFile.readAll(program.getInputStream()), UTF_8));
    assertEquals(0, program.waitFor());
    assertEquals(0, scratch.getRoot().list().length);
  }
}
