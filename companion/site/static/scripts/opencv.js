// Calls OpenCV.js for cv2_stand_in.py: copies arrays in and out, and frees every Mat.

import createOpenCV from "../runtime/opencv.js";
import { withBytes } from "./arrays.js";

export async function loadOpenCV() {
  const cv = await createOpenCV();
  const channelStep = cv.CV_8UC2 - cv.CV_8UC1;
  const frame = new cv.Mat();
  /** The last call's own Mats, and those of them that Python has yet to collect. */
  let mats = [];
  let outputs = [];

  function release() {
    mats.forEach((mat) => mat.delete());
    mats = [];
    outputs = [];
  }

  function own(mat) {
    mats.push(mat);
    return mat;
  }

  function matFor({ mat: kind, shape, depth, each }, arrays) {
    if (kind === "several") {
      const vector = own(new cv.MatVector());
      each.forEach((one) => vector.push_back(matFor(one, arrays)));
      return vector;
    }
    const mat = kind === "frame" ? frame : own(new cv.Mat());
    if (shape) {
      mat.create(shape[0], shape[1], depth + channelStep * (shape[2] - 1));
      if (!mat.empty()) withBytes(arrays.shift(), (bytes) => mat.data.set(bytes));
    }
    return mat;
  }

  function describe(result) {
    if (!(result instanceof cv.Mat)) return result;
    if (result.empty()) return null;
    outputs.push(result);
    const channels = result.channels();
    return { shape: [result.rows, result.cols, ...(channels > 1 ? [channels] : [])], depth: result.depth() };
  }

  return {
    constant: (name) => cv[name],

    /** Gives what the function returned, if anything, and then its outputs, with a description for each Mat. */
    call(name, described, ...arrays) {
      release();
      const wanted = JSON.parse(described);
      const values = wanted.map((each) => (each.mat ? matFor(each, arrays) : each));
      const returned = cv[name](...values);
      if (returned instanceof cv.Mat) own(returned);
      const results = values.filter((_, index) => wanted[index].out);
      return JSON.stringify([...(returned === undefined ? [] : [returned]), ...results].map(describe));
    },

    collect(...arrays) {
      arrays.forEach((array, index) => withBytes(array, (bytes) => bytes.set(outputs[index].data)));
    },
  };
}
