// Reaches the memory of arrays, NumPy's above all.

/** Gives an array's memory back now, where the browser can. An idle worker may not collect it for a long time. */
export const free = (bytes) => void bytes.buffer.transfer?.(0);

/** Calls `use` with a contiguous array's own bytes and its shape. The bytes are valid only during the call. */
export function withBytes(array, use) {
  const buffer = array.getBuffer("u8");
  try {
    return use(buffer.data, buffer.shape);
  } finally {
    buffer.release();
  }
}

/** Fills an array with a canvas's pixels, as blue, green and red. Four at a time, which fill three whole words. */
export function fillFromCanvas(array, rgba) {
  withBytes(array, (bgr) => {
    const pixels = new DataView(rgba.buffer);
    const words = new Int32Array(bgr.buffer, bgr.byteOffset, 3 * (rgba.length >> 4));
    let from = 0;
    // Read with its big end first and stored with its little end first, a pixel is turned round.
    for (let to = 0; to < words.length; from += 16, to += 3) {
      const second = pixels.getInt32(from + 4) >>> 8;
      const third = pixels.getInt32(from + 8) >>> 8;
      words[to] = (pixels.getInt32(from) >>> 8) | (second << 24);
      words[to + 1] = (second >> 8) | (third << 16);
      words[to + 2] = (third >> 16) | (pixels.getInt32(from + 12) & ~0xff);
    }
    for (; from < rgba.length; from += 4) bgr.set([rgba[from + 2], rgba[from + 1], rgba[from]], 0.75 * from);
  });
}
