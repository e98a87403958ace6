// Runs on the browser's audio thread, and hands the microphone's sound to the page in blocks of 16-bit samples.

/** Samples: three frames of the voice detector, about a tenth of a second. */
const BLOCK = 1536;

registerProcessor(
  "sound-tap",
  class extends AudioWorkletProcessor {
    #block = new Int16Array(BLOCK);
    #filled = 0;

    process([[samples = []]]) {
      for (const sample of samples) {
        this.#block[this.#filled] = 32767 * Math.max(-1, Math.min(1, sample));
        this.#filled = (this.#filled + 1) % BLOCK;
        if (!this.#filled) this.port.postMessage(this.#block);
      }
      return true;
    }
  },
);
