// Fetches the question models in the background, and runs the jobs that need them in a worker of their own.

import { installQuestions } from "./offline.js";
import { Supervised } from "./supervised.js";

/** Seconds without work after which the worker is ended. It takes a quarter of the tab's memory. */
const REST = 120;

let starting = null;

setInterval(async () => {
  const known = starting;
  const worker = await known;
  if (known !== starting || !(worker?.idle >= REST)) return;
  starting = null;
  worker.stop();
}, 10000);

async function start() {
  await installQuestions();
  const worker = new Supervised(new URL("question-worker.js", import.meta.url), () => (starting = null));
  await worker.request("start");
  return worker;
}

/** Gives the worker, or null if it can't be had just now. The next call then tries again. */
export function loadQuestions() {
  return (starting ??= start().catch((error) => {
    console.warn(error);
    return (starting = null);
  }));
}

/** Gives the job's result, or null if it failed. */
export async function runJob(job) {
  return (await loadQuestions())?.request("run", job).catch(() => null) ?? null;
}
