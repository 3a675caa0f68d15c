// Copies the classes in classes/ to out/, with a call of Trace at every method and branch. At the exit, Trace writes
// what trace.c writes. The bytecode library is the copy of ASM that is inside the JDK.

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import jdk.internal.org.objectweb.asm.ClassReader;
import jdk.internal.org.objectweb.asm.ClassVisitor;
import jdk.internal.org.objectweb.asm.ClassWriter;
import jdk.internal.org.objectweb.asm.Label;
import jdk.internal.org.objectweb.asm.MethodVisitor;
import jdk.internal.org.objectweb.asm.Opcodes;

public class Instrument implements Opcodes {
  static final String TRACE = "Instrument$Trace";
  static final int SITES = 1 << 13;
  static int sites = 0;

  public static class Trace extends Thread {
    static final long[] taken = new long[SITES];
    // For each comparison, how near its sides came (zero if it was not reached), and the two sides.
    static final long[] compared = new long[3 * SITES];

    static {
      Runtime.getRuntime().addShutdownHook(new Trace());
    }

    public static void step(int site) {
      taken[site]++;
    }

    public static int compare(long a, long b, int site) {
      long nearness = ~(a < b ? b - a : a - b);
      if (Long.compareUnsigned(nearness, compared[3 * site]) > 0) {
        compared[3 * site] = nearness;
        compared[3 * site + 1] = a;
        compared[3 * site + 2] = b;
      }
      return Long.compare(a, b);
    }

    public static void watch(int a, int b, int site) {
      compare(a, b, site);
    }

    @Override
    public void run() {
      ByteBuffer records = ByteBuffer.allocate(48 * SITES).order(ByteOrder.nativeOrder());
      for (int site = 0; site < SITES; site++) {
        if (taken[site] != 0) records.putLong(4L * site).putLong(taken[site]).putLong(0);
        if (compared[3 * site] != 0)
          records.putLong(4L * site + 1).putLong(compared[3 * site + 1]).putLong(compared[3 * site + 2]);
      }
      try (var file = new java.io.FileOutputStream("feedback/trace")) {
        file.write(Arrays.copyOf(records.array(), records.position()));
      } catch (IOException error) {
        throw new UncheckedIOException(error);
      }
    }
  }

  static class TracedMethod extends MethodVisitor {
    TracedMethod(MethodVisitor next) {
      super(ASM8, next);
    }

    void callTrace(String method, String signature) {
      super.visitIntInsn(SIPUSH, sites++ % SITES);
      super.visitMethodInsn(INVOKESTATIC, TRACE, method, signature, false);
    }

    @Override
    public void visitCode() {
      super.visitCode();
      callTrace("step", "(I)V");
    }

    @Override
    public void visitInsn(int opcode) {
      if (opcode == LCMP) callTrace("compare", "(JJI)I");
      else super.visitInsn(opcode);
    }

    @Override
    public void visitJumpInsn(int opcode, Label target) {
      if (opcode >= IF_ICMPEQ && opcode <= IF_ICMPLE) {
        super.visitInsn(DUP2);
        callTrace("watch", "(III)V");
      }
      super.visitJumpInsn(opcode, target);
      if (opcode != GOTO) callTrace("step", "(I)V");
    }

    // Every target of a jump has a frame.
    @Override
    public void visitFrame(int type, int localCount, Object[] locals, int stackSize, Object[] stack) {
      super.visitFrame(type, localCount, locals, stackSize, stack);
      callTrace("step", "(I)V");
    }
  }

  static byte[] traced(byte[] original) {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    ClassVisitor visitor = new ClassVisitor(ASM8, writer) {
      @Override
      public MethodVisitor visitMethod(int access, String name, String type, String signature, String[] thrown) {
        return new TracedMethod(super.visitMethod(access, name, type, signature, thrown));
      }
    };
    new ClassReader(original).accept(visitor, 0);
    return writer.toByteArray();
  }

  public static void main(String[] arguments) throws IOException {
    Path classes = Path.of("classes");
    try (var files = Files.walk(classes)) {
      for (Path file : files.filter(Files::isRegularFile).sorted().toArray(Path[]::new)) {
        Path copy = Path.of("out").resolve(classes.relativize(file));
        Files.createDirectories(copy.getParent());
        byte[] bytes = Files.readAllBytes(file);
        Files.write(copy, file.toString().endsWith(".class") ? traced(bytes) : bytes);
      }
    }
    try (var trace = Instrument.class.getResourceAsStream(TRACE + ".class")) {
      Files.write(Path.of("out", TRACE + ".class"), trace.readAllBytes());
    }
  }
}
