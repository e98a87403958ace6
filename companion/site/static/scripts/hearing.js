// Fetches the speech model when the microphone is first used, and has the question worker listen with it.

import { installSpeech } from "./offline.js";
import { loadQuestions } from "./questions.js";

const NOT_FETCHED = "The speech model couldn't be downloaded. It needs the network once. You can still type a question.";
const NOT_RUN = "The speech model can't run just now. Close other tabs, or type the question.";

/** Null, or the `worker` once it can listen, the `failure` if it can't, and meanwhile the `progress`. */
let state = null;

async function prepare(its) {
  let sentence = NOT_FETCHED;
  try {
    await installSpeech((share) => (its.progress = `${Math.floor(100 * share)}%`));
    [sentence, its.progress] = [NOT_RUN, ""];
    const worker = await loadQuestions();
    await worker.request("startHearing");
    its.worker = worker;
  } catch (error) {
    console.warn(error);
    its.failure = sentence;
  }
}

/** Gives what was heard, as a list of [kind, words, invitation]. */
export async function hear(message) {
  // A worker that has been idle is ended, and gives back the model's memory with its own.
  if (state?.worker?.ended) state = null;
  if (!state) prepare((state = { progress: "" }));
  const { worker, failure, progress } = state;
  if (!worker && !failure) return [["fetching", progress, 0]];
  const heard = await worker?.request("hear", JSON.stringify(message)).catch(() => null);
  if (heard) return JSON.parse(heard);
  state = null;
  return [["failed", failure ?? NOT_RUN, 0]];
}
