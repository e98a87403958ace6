// Runs ONNX networks for cv2_stand_in.py and hearing.py.
//
// The core calls a network in the midst of plain Python, and ONNX Runtime's JavaScript interface is asynchronous. So
// this calls the C functions beneath it, which aren't. Their signatures are in the package's lib/wasm/wasm-types.ts.

import createRuntime from "../runtime/onnxruntime.js";
import { withBytes } from "./arrays.js";

const [ON_CPU, EVERY_OPTIMISATION, IN_SEQUENCE, ERRORS_ONLY] = [1, 99, 0, 3];
/** By their bytes: bool, float32 and int64, the only kinds of input that there are. */
const TYPES = { 1: 9, 4: 1, 8: 7 };

export async function loadNetworks() {
  const locateFile = () => new URL("../runtime/onnxruntime.wasm", import.meta.url).href;
  const ort = await createRuntime({ numThreads: 1, locateFile });
  const word = (address, index = 0) => ort.getValue(address + 4 * index, "*");

  /** Runs `work`, which may put things on the C stack. */
  function scoped(work) {
    const stack = ort.stackSave();
    try {
      return work();
    } finally {
      ort.stackRestore(stack);
    }
  }

  function words(values) {
    const address = ort.stackAlloc(4 * values.length);
    values.forEach((value, index) => ort.setValue(address + 4 * index, value, "*"));
    return address;
  }

  function text(string) {
    const size = ort.lengthBytesUTF8(string) + 1;
    const address = ort.stackAlloc(size);
    ort.stringToUTF8(string, address, size);
    return address;
  }

  function fail() {
    const found = words([0, 0]);
    ort._OrtGetLastError(found, found + 4);
    throw new Error(ort.UTF8ToString(word(found, 1)));
  }

  function copyIn(bytes) {
    const address = ort._malloc(bytes.length || 1);
    if (!address) throw new Error("out of memory");
    ort.HEAPU8.set(bytes, address);
    return address;
  }

  /** With `steady` shapes it pays to keep memory from one run to the next. */
  function open(bytes, steady) {
    const options = ort._OrtCreateSessionOptions(EVERY_OPTIMISATION, steady, steady, IN_SEQUENCE, 0, 0, 0, ERRORS_ONLY, 0, 0);
    const model = copyIn(bytes);
    const session = ort._OrtCreateSession(model, bytes.length, options) || fail();
    ort._free(model);
    ort._OrtReleaseSessionOptions(options);
    const found = words([0, 0]);
    ort._OrtGetInputOutputCount(session, found, found + 4);
    const [inputCount, length] = [word(found), word(found, 1)];
    // The outputs are numbered on from the inputs.
    const outputNames = Array.from({ length }, (_, index) => {
      if (ort._OrtGetInputOutputMetadata(session, inputCount + index, found, found + 4)) fail();
      return word(found);
    });
    return network(session, outputNames);
  }

  function network(session, outputNames) {
    let outputs = [];

    function output(tensor) {
      const found = words([0, 0, 0, 0]);
      if (ort._OrtGetTensorData(tensor, found, found + 4, found + 8, found + 12)) fail();
      const shape = Array.from({ length: word(found, 3) }, (_, axis) => word(word(found, 2), axis));
      ort._OrtFree(word(found, 2));
      return { tensor, address: word(found, 1), shape };
    }

    function run(names, arrays) {
      const copies = [];
      const tensors = [];
      try {
        for (const array of arrays) {
          withBytes(array, (bytes, shape, itemSize) => {
            copies.push(copyIn(bytes));
            const type = TYPES[itemSize];
            tensors.push(ort._OrtCreateTensor(type, copies.at(-1), bytes.length, words(shape), shape.length, ON_CPU));
          });
        }
        const [given, wanted, made] = [names.map(text), outputNames, outputNames.map(() => 0)].map(words);
        if (ort._OrtRun(session, given, words(tensors), tensors.length, wanted, outputNames.length, made, 0)) fail();
        outputs = outputNames.map((_, index) => output(word(made, index)));
        return outputs.map(({ shape }) => shape);
      } finally {
        tensors.forEach((tensor) => ort._OrtReleaseTensor(tensor));
        copies.forEach((address) => ort._free(address));
      }
    }

    return {
      /** Gives the shapes of the outputs, which are floats, and which `collect` must then take. */
      run: (names, ...arrays) => JSON.stringify(scoped(() => run(JSON.parse(names), arrays))),

      /** Outputs for which there is no array are dropped. */
      collect(...arrays) {
        arrays.forEach((array, index) => {
          const { address } = outputs[index];
          withBytes(array, (bytes) => bytes.set(ort.HEAPU8.subarray(address, address + bytes.length)));
        });
        outputs.forEach(({ tensor }) => ort._OrtReleaseTensor(tensor));
      },
    };
  }

  if (ort._OrtInit(1, ERRORS_ONLY)) scoped(fail);
  return {
    load: (array) => withBytes(array, (bytes) => scoped(() => open(bytes, 1))),
    /** `weights` is the file that the network names as `path`, if it has one. */
    loadForSound(bytes, path, weights) {
      if (weights) ort.mountExternalData(path, weights);
      const opened = scoped(() => open(bytes, 0));
      ort.unmountExternalData();
      return opened;
    },
  };
}
