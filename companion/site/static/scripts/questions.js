// Fetches the question models in the background, and runs the jobs that need them in a worker of their own.

import { installQuestions } from "./offline.js";
import { Supervised } from "./supervised.js";

let starting = null;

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
