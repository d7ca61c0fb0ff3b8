package dev.unfalter;

import com.sun.jna.Function;
import com.sun.jna.Memory;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import com.sun.jna.ptr.LongByReference;
import com.sun.jna.ptr.PointerByReference;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The LiteRT that Python runs on, from its wheel, through its C API. That API changes between
 * releases; this is the one of the version in constraints.txt.
 */
final class WheelBackend implements Backend {
  private static final NativeLibrary LIBRARY =
      NativeLibrary.getInstance(System.getProperty("litert"));
  private static final Function RUN = LIBRARY.getFunction("LiteRtRunCompiledModel");
  private static final int CPU = 1;

  /** One option: the least severity that is logged (25), as an integer (2), is errors (3). */
  private static final long[] QUIET = {25, 2, 3};

  private final Pointer environment = make("CreateEnvironment", 1, QUIET);
  private final Pointer model;
  private final Pointer compiled;
  private final Side inputs;
  private final Side outputs;

  /** The signature's inputs or its outputs: each one's buffer, and a view of its memory. */
  private final class Side {
    final List<Pointer> buffers = new ArrayList<>();
    final Map<String, ByteBuffer> views = new LinkedHashMap<>();
    final Memory array;

    Side(String side) {
      Pointer signature = make("GetModelSignature", model, 0L);
      long count = count("GetNumSignature" + side + "s", signature);
      array = new Memory(count * Native.POINTER_SIZE);
      for (long at = 0; at < count; at++) {
        Memory type = new Memory(256);
        call(
            "GetRankedTensorType",
            make("GetSignature" + side + "TensorByIndex", signature, at),
            type);
        Pointer needs = make("GetCompiledModel" + side + "BufferRequirements", compiled, 0L, at);
        Pointer buffer =
            make("CreateManagedTensorBufferFromRequirements", environment, type, needs);
        long size = count("GetTensorBufferPackedSize", buffer);
        String name = make("GetSignature" + side + "Name", signature, at).getString(0);
        views.put(name, make("GetTensorBufferHostMemory", buffer).getByteBuffer(0, size));
        buffers.add(buffer);
        array.setPointer(at * Native.POINTER_SIZE, buffer);
      }
    }
  }

  WheelBackend(ByteBuffer graph) {
    Pointer address = Native.getDirectBufferPointer(graph);
    model = make("CreateModelFromBuffer", environment, address, (long) graph.capacity());
    Pointer options = make("CreateOptions");
    call("SetOptionsHardwareAccelerators", options, CPU);
    compiled = make("CreateCompiledModel", environment, model, options);
    inputs = new Side("Input");
    outputs = new Side("Output");
  }

  @Override
  public void step(Map<String, ByteBuffer> given, Map<String, ByteBuffer> wanted) {
    inputs.views.forEach((name, view) -> view.duplicate().put(given.get(name)));
    Object[] arguments = {
      compiled,
      0L,
      (long) inputs.buffers.size(),
      inputs.array,
      (long) outputs.buffers.size(),
      outputs.array
    };
    check("RunCompiledModel", RUN.invokeInt(arguments));
    outputs.views.forEach((name, view) -> wanted.get(name).put(view.duplicate()));
  }

  @Override
  public void close() {
    inputs.buffers.forEach(buffer -> destroy("TensorBuffer", buffer));
    outputs.buffers.forEach(buffer -> destroy("TensorBuffer", buffer));
    destroy("CompiledModel", compiled);
    destroy("Model", model);
    destroy("Environment", environment);
  }

  private static void destroy(String kind, Pointer object) {
    LIBRARY.getFunction("LiteRtDestroy" + kind).invokeVoid(new Object[] {object});
  }

  private static Pointer make(String name, Object... arguments) {
    PointerByReference made = new PointerByReference();
    Object[] all = Arrays.copyOf(arguments, arguments.length + 1);
    all[arguments.length] = made;
    call(name, all);
    return made.getValue();
  }

  private static long count(String name, Pointer of) {
    LongByReference count = new LongByReference();
    call(name, of, count);
    return count.getValue();
  }

  private static void call(String name, Object... arguments) {
    check(name, LIBRARY.getFunction("LiteRt" + name).invokeInt(arguments));
  }

  private static void check(String name, int status) {
    if (status != 0) {
      throw new IllegalStateException("LiteRt" + name + " gave status " + status);
    }
  }
}
