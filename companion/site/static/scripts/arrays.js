// Reaches the memory of arrays, NumPy's above all.

const { port1: nowhere } = new MessageChannel();
nowhere.close();

/**
 * Gives an array's memory back now, since the browser may let a hundred megabytes wait for collection. The buffer's own
 * `transfer` would not: Safari 16 lacks it, and Chromium holds on to bytes that have passed through its hands.
 */
export const free = (bytes) => nowhere.postMessage(null, [bytes.buffer]);

/** Calls `use` with a contiguous array's own bytes, which are valid only meanwhile, its shape and its items' size. */
export function withBytes(array, use) {
  const buffer = array.getBuffer("u8");
  try {
    return use(buffer.data, buffer.shape, buffer.itemsize);
  } finally {
    buffer.release();
  }
}
