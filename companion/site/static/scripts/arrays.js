// Reaches the memory of NumPy's arrays.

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
    const pixels = new Int32Array(rgba.buffer);
    const words = new Int32Array(bgr.buffer, bgr.byteOffset, 3 * (pixels.length >> 2));
    const turned = (pixel) => ((pixel & 0xff) << 16) | (pixel & 0xff00) | ((pixel >> 16) & 0xff);
    let from = 0;
    for (let to = 0; to < words.length; from += 4, to += 3) {
      const second = turned(pixels[from + 1]);
      const third = turned(pixels[from + 2]);
      words[to] = turned(pixels[from]) | (second << 24);
      words[to + 1] = (second >> 8) | (third << 16);
      words[to + 2] = (third >> 16) | (turned(pixels[from + 3]) << 8);
    }
    for (; from < pixels.length; from++) bgr.set([rgba[4 * from + 2], rgba[4 * from + 1], rgba[4 * from]], 3 * from);
  });
}
