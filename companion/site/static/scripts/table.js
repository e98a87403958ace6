// The page's end of the table's worker: starts it, starts it again if it dies, and acts on its news.

import { installed } from "./offline.js";
import { runJob } from "./questions.js";
import { storage } from "./storage.js";
import { Supervised } from "./supervised.js";

const conditions = {};
/** Null while none is ready. */
let worker = null;
let closed = false;
/** Whether the next step of a long task has been asked for. Frames and taps are answered between the steps. */
let working = false;

export const table = {
  /** Whether nothing has moved before the camera for a while. */
  still: false,
  /** Called with the news that comes with every answer. */
  onNews(news) {},
  onDeath() {},

  /** Throws if the worker can't start. */
  async start() {
    const fresh = new Supervised(new URL("table-worker.js", import.meta.url), () => {
      if (worker !== fresh) return;
      worker = null;
      working = false;
      conditions.restarted = true;
      this.onDeath();
    });
    await fresh.request("start", { stored: storage.blocks, conditions });
    if (closed) return fresh.stop();
    worker = fresh;
    // They may have changed meanwhile.
    await this.report({});
  },

  close() {
    closed = true;
    worker?.stop();
    worker = null;
  },

  /** Gives the request's value. Fails at once while no worker is ready: nothing waits to be done late. */
  async ask(name, message, transfer) {
    const asked = worker;
    const news = await asked?.request(name, message, transfer).catch(() => null);
    if (!news) throw new Error("The app is starting again. Try once more in a moment.");
    storage.change(news.blocks);
    if (news.busy && (name === "work" || !working)) this.tell("work");
    working = news.busy;
    for (const [number, job] of news.jobs) {
      runJob(job).then((result) => {
        if (worker === asked) this.tell("finishJob", { number, result });
        this.report(installed());
      });
    }
    this.still = news.still;
    this.onNews(news);
    return news.value;
  },

  /** For what a new worker has no need to hear. */
  tell(name, message) {
    return this.ask(name, message).catch(() => {});
  },

  /** Lends the worker an image's bytes, and gives them back. `time` is in seconds. */
  see({ data: rgba, width, height }, time, camera) {
    return this.ask("see", { rgba, width, height, time, camera }, [rgba.buffer]);
  },

  /** Says how the browser treats the app: see conditions.py. */
  report(changes) {
    return this.tell("report", Object.assign(conditions, changes));
  },
};
