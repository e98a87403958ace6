// What is done to every frame, where OpenCV.js is too slow: it has no vector instructions, and needs its own copy.

/** Bytes that go through pixels.wat at a time, which fit the processor's cache. It has room for two such pieces. */
const PIECE = 65536;

/** `memory()` gives all the bytes of Python, in which its arrays lie. */
export async function loadPixels(memory) {
  const binary = fetch(new URL("../runtime/pixels.wasm", import.meta.url));
  const { exports: kernel } = (await WebAssembly.instantiateStreaming(binary)).instance;
  const bench = new Uint8Array(kernel.memory.buffer);

  return {
    /** Fills an array with a canvas's pixels, as blue, green and red. */
    fill(bgr, rgba) {
      for (let from = 0; from < rgba.length; from += PIECE) {
        const size = Math.min(PIECE, rgba.length - from);
        bench.set(new Uint8Array(rgba.buffer, rgba.byteOffset + from, size));
        kernel.toBgr(size);
        bgr.set(bench.subarray(0, 0.75 * size), 0.75 * from);
      }
    },

    /** `to` is the address of `width` by `height` pixels. `from` has twice as many each way, in rows `stride` apart. */
    halve(from, stride, to, width, height) {
      const [heap, size] = [memory(), 6 * width];
      const half = bench.subarray(0, size / 2);
      for (let row = 0; row < height; row++, from += 2 * stride, to += size / 2) {
        bench.set(heap.subarray(from, from + size));
        bench.set(heap.subarray(from + stride, from + stride + size), 2 * PIECE);
        kernel.halve(size, 2 * PIECE);
        heap.set(half, to);
      }
    },

    /** Blends the four pixels round each of `count` points. A point outside the picture moves to its edge. */
    sample(from, width, height, pointsAt, count, to) {
      const heap = memory();
      const points = new Float32Array(heap.buffer, pointsAt, 2 * count);
      for (let at = 0; at < points.length; at += 2) {
        const x = Math.min(Math.max(points[at], 0), width - 1);
        const y = Math.min(Math.max(points[at + 1], 0), height - 1);
        const right = x - (x | 0);
        const down = y - (y | 0);
        const first = from + 3 * ((y | 0) * width + (x | 0));
        // At the edge, whatever lies beyond has no weight.
        for (let above = first, below = first + 3 * width; above < first + 3; above++, below++) {
          const upper = heap[above] + right * (heap[above + 3] - heap[above]);
          const lower = down && heap[below] + right * (heap[below + 3] - heap[below]);
          heap[to++] = upper + down * (lower - upper) + 0.5;
        }
      }
    },
  };
}
