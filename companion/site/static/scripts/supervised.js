// A worker whose death is noticed, however it dies.

/** Seconds that a worker may take over a request, and over its start, before it counts as dead. */
const PATIENCE = 20;
const PATIENCE_TO_START = 180;

export class Supervised {
  /** Seconds since it last had work. */
  idle = 0;
  #worker;
  #waiting = new Map();
  #count = 0;
  #silent = 0;
  #watch;
  #death = null;
  #onDeath;

  /** `onDeath` is called once, with the error, after every waiting request has failed with it. */
  constructor(script, onDeath) {
    this.#onDeath = onDeath;
    this.#worker = new Worker(script, { type: "module" });
    this.#worker.onerror = (event) => this.#die(new Error(event.message ?? "The worker's script didn't load."));
    this.#worker.onmessage = ({ data: { id, result, error } }) => {
      if (error) return this.#die(new Error(error));
      this.#silent = 0;
      this.#waiting.get(id)?.resolve(result);
      this.#waiting.delete(id);
    };
    // Counted in ticks, because the time that a tablet sleeps is none that the worker could use.
    this.#watch = setInterval(() => {
      this.idle = this.#waiting.size ? 0 : this.idle + 1;
      this.#silent = this.#waiting.size && !document.hidden ? this.#silent + 1 : 0;
      if (this.#silent > (this.#waiting.has(0) ? PATIENCE_TO_START : PATIENCE)) this.#die(new Error("No answer came."));
    }, 1000);
  }

  get ended() {
    return Boolean(this.#death);
  }

  /** The first request is the one that starts the worker. */
  request(name, message, transfer = []) {
    if (this.#death) return Promise.reject(this.#death);
    return new Promise((resolve, reject) => {
      const id = this.#count++;
      this.idle = 0;
      this.#waiting.set(id, { resolve, reject });
      this.#worker.postMessage({ id, name, message }, transfer);
    });
  }

  stop(reason = new Error("The worker was stopped.")) {
    this.#death ??= reason;
    clearInterval(this.#watch);
    this.#worker.terminate();
    this.#waiting.forEach(({ reject }) => reject(reason));
    this.#waiting.clear();
  }

  #die(error) {
    if (this.#death) return;
    console.warn(error);
    this.stop(error);
    this.#onDeath(error);
  }
}
