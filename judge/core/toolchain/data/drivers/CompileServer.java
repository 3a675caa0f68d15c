// Runs a compiler many times from one start of the JVM. With no arguments that is javac, and otherwise Kotlin's, from
// this class and jar.
//
// A request is a line with the words of the usual command, between tabs. A reply is what the compiler printed, a zero
// byte, and the exit status as a digit. The first reply comes unasked.

import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import javax.tools.ToolProvider;

public final class CompileServer {
  public static void main(String[] arguments) throws Exception {
    PrintStream replies = System.out;
    System.setOut(System.err);
    Class<?> kotlin = null;
    if (arguments.length > 0) {
      URL[] jars = {new File(arguments[1]).toURI().toURL()};
      kotlin = new URLClassLoader(jars).loadClass(arguments[0]);
      Thread.currentThread().setContextClassLoader(kotlin.getClassLoader());
    }
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    reply(replies, "", 0);
    for (String line; (line = requests.readLine()) != null;) {
      List<String> words = Arrays.asList(line.split("\t"));
      String[] own = words.stream()
          .skip(kotlin == null ? 1 : words.indexOf(arguments[0]) + 1)
          .filter(word -> !word.startsWith("-J"))
          .toArray(String[]::new);
      ByteArrayOutputStream printed = new ByteArrayOutputStream();
      PrintStream message = new PrintStream(printed, true, "UTF-8");
      int status;
      if (kotlin == null) {
        status = ToolProvider.getSystemJavaCompiler().run(null, message, message, own);
      } else {
        Object compiler = kotlin.getConstructor().newInstance();
        Object exit = kotlin.getMethod("exec", PrintStream.class, String[].class).invoke(compiler, message, own);
        status = (Integer) exit.getClass().getMethod("getCode").invoke(exit);
      }
      reply(replies, printed.toString("UTF-8"), status);
    }
  }

  private static void reply(PrintStream replies, String message, int status) {
    replies.print(message.replace('\0', ' ') + '\0' + Math.min(status, 9));
    replies.flush();
  }
}
