// What is done to every frame, where OpenCV.js is too slow: it has no vector instructions, and needs its own copy.

/** Bytes of a canvas's pixels that are converted at a time, which fit the processor's cache. */
const PIECE = 65536;

/** `python` is Pyodide's own module, in whose memory the arrays lie. */
export async function loadPixels(python) {
  const binary = fetch(new URL("../runtime/pixels.wasm", import.meta.url));
  const { instance } = await WebAssembly.instantiateStreaming(binary, { python });
  const { toBgr, halve, sample } = instance.exports;
  const bench = python._malloc(PIECE);

  /** Fills an array with a canvas's pixels, as blue, green and red. */
  function fill(bgr, rgba) {
    for (let from = 0; from < rgba.length; from += PIECE) {
      const size = Math.min(PIECE, rgba.length - from);
      python.HEAPU8.set(new Uint8Array(rgba.buffer, rgba.byteOffset + from, size), bench);
      toBgr(bench, bench + PIECE);
      bgr.set(python.HEAPU8.subarray(bench, bench + 0.75 * size), 0.75 * from);
    }
  }

  return { fill, halve, sample };
}
