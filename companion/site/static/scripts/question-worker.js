// Reads questions, in a Python of its own, so that neither the model's load nor its work holds up a frame.

import { free } from "./arrays.js";
import { answerRequests, bytesOf, startPython } from "./python.js";

let python;
let questions;
let hearing;

answerRequests({
  async start() {
    let dropModelFiles;
    ({ python, dropModelFiles } = await startPython("questions"));
    questions = python.pyimport("companion.site.questions");
    questions.warm_up();
    dropModelFiles();
  },

  run: (job) => questions.run(job),

  /** Listening shares this Python, since another would take 60 MB. */
  async startHearing() {
    const { loadForSound } = await (await import("./networks.js")).loadNetworks();
    const networks = { "detector.onnx": loadForSound(await bytesOf("speech/detector.onnx")) };
    for (const name of ["decoder", "encoder"]) {
      const [network, weights] = await Promise.all(["onnx", "weights"].map((it) => bytesOf(`speech/${name}.${it}`)));
      networks[`${name}.onnx`] = loadForSound(network, `${name}.weights`, weights);
      free(weights);
    }
    const [pieces, phrases] = await Promise.all(["speech/pieces.json", "speech/phrases.npz"].map(bytesOf));
    hearing = questions.Hearing((name) => networks[name], new TextDecoder().decode(pieces), phrases);
  },

  hear: (message) => hearing.hear(message),
});
