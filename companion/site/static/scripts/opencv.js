// Calls OpenCV.js for cv2_stand_in.py: copies arrays in and out, and frees every Mat.

import createOpenCV from "../runtime/opencv.js";

function start() {
  return new Promise((resolve, reject) => {
    const instantiateWasm = (imports, done) => {
      const binary = fetch(new URL("../runtime/opencv.wasm", import.meta.url));
      WebAssembly.instantiateStreaming(binary, imports).then(({ instance }) => done(instance), reject);
    };
    createOpenCV({ instantiateWasm }).then(resolve, reject);
  });
}

/** `memory()` gives all the bytes of Python, in which the arrays lie. */
export async function loadOpenCV(memory) {
  const cv = await start();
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

  function matFor({ mat: kind, address, shape, depth, each }) {
    if (kind === "several") {
      const vector = own(new cv.MatVector());
      each.forEach((one) => vector.push_back(matFor(one)));
      return vector;
    }
    const mat = kind === "frame" ? frame : own(new cv.Mat());
    if (shape) {
      mat.create(shape[0], shape[1], depth + channelStep * (shape[2] - 1));
      const { data } = mat;
      data.set(memory().subarray(address, address + data.length));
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
    call(name, described) {
      release();
      const wanted = JSON.parse(described);
      const values = wanted.map((each) => (each.mat ? matFor(each) : each));
      const returned = cv[name](...values);
      if (returned instanceof cv.Mat) own(returned);
      const results = values.filter((_, index) => wanted[index].out);
      return JSON.stringify([...(returned === undefined ? [] : [returned]), ...results].map(describe));
    },

    collect(...addresses) {
      addresses.forEach((address, index) => memory().set(outputs[index].data, address));
    },
  };
}
