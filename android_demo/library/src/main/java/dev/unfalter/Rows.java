package dev.unfalter;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A table of four-byte values in native memory, whose rows a runtime reads and writes in place. */
final class Rows {
  private final ByteBuffer bytes;
  private final int rowBytes;
  private final int count;

  Rows(int count, int values) {
    this.count = count;
    rowBytes = 4 * values;
    bytes = ByteBuffer.allocateDirect(count * rowBytes);
  }

  ByteBuffer view(int start, int stop) {
    ByteBuffer view = bytes.duplicate();
    view.limit(stop * rowBytes).position(start * rowBytes);
    return view.slice().order(ByteOrder.nativeOrder());
  }

  ByteBuffer row(int index) {
    return view(index, index + 1);
  }

  void clear(int stop) {
    view(0, stop).put(new byte[stop * rowBytes]);
  }

  /** Drop the first rows, and move the rest up. */
  void slide(int rows) {
    // In parts that do not overlap, for which the copy is defined on every platform.
    for (int start = rows; start < count; start += rows) {
      view(start - rows, start).put(view(start, Math.min(count, start + rows)));
    }
  }
}
