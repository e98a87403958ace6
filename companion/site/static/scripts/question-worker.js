// Reads questions, in a Python of its own, so that neither the model's load nor its work holds up a frame.

import { answerRequests, startPython } from "./python.js";

let questions;

answerRequests({
  async start() {
    const { python, dropModelFiles } = await startPython("questions");
    questions = python.pyimport("companion.site.questions");
    questions.warm_up();
    dropModelFiles();
  },

  run: (job) => questions.run(job),
});
