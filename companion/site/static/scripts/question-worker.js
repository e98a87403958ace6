// Answers rules questions, in a Python of its own, so that neither the models' load nor an answer holds up a frame.

import { answerRequests, startPython } from "./python.js";

let questions;

answerRequests({
  async start() {
    const { python, models } = await startPython("questions");
    questions = python.pyimport("companion.site.questions");
    questions.warm_up();
    models.forEach((path) => python.FS.unlink(path));
  },

  run: (job) => questions.run(job),
});
