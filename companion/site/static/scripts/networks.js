// Runs ONNX networks for cv2_stand_in.py.
//
// The core calls a network in the midst of plain Python, and ONNX Runtime's JavaScript interface is asynchronous. So
// this calls the C functions beneath it, which aren't. Their signatures are in the package's lib/wasm/wasm-types.ts.

import createRuntime from "../runtime/onnxruntime.js";
import { withBytes } from "./arrays.js";

const [FLOAT32, ON_CPU, EVERY_OPTIMISATION, IN_SEQUENCE, ERRORS_ONLY] = [1, 1, 99, 0, 3];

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
    const address = ort._malloc(bytes.length);
    if (!address) throw new Error("out of memory");
    ort.HEAPU8.set(bytes, address);
    return address;
  }

  function open(bytes) {
    const options = ort._OrtCreateSessionOptions(EVERY_OPTIMISATION, 1, 1, IN_SEQUENCE, 0, 0, 0, ERRORS_ONLY, 0, 0);
    const model = copyIn(bytes);
    const session = ort._OrtCreateSession(model, bytes.length, options) || fail();
    ort._free(model);
    ort._OrtReleaseSessionOptions(options);
    const found = words([0, 0]);
    ort._OrtGetInputOutputCount(session, found, found + 4);
    // The outputs are numbered on from the inputs.
    if (ort._OrtGetInputOutputMetadata(session, word(found), found, found + 4)) fail();
    return network(session, word(found));
  }

  function network(session, outputName) {
    let output = null;

    function run(names, arrays) {
      const copies = [];
      const tensors = [];
      try {
        for (const array of arrays) {
          withBytes(array, (bytes, shape) => {
            copies.push(copyIn(bytes));
            tensors.push(ort._OrtCreateTensor(FLOAT32, copies.at(-1), bytes.length, words(shape), shape.length, ON_CPU));
          });
        }
        const [given, made, found] = [words(names.map(text)), words([0]), words([0, 0, 0, 0])];
        if (ort._OrtRun(session, given, words(tensors), tensors.length, words([outputName]), 1, made, 0)) fail();
        if (ort._OrtGetTensorData(word(made), found, found + 4, found + 8, found + 12)) fail();
        output = { tensor: word(made), address: word(found, 1) };
        const shape = Array.from({ length: word(found, 3) }, (_, axis) => word(word(found, 2), axis));
        ort._OrtFree(word(found, 2));
        return shape;
      } finally {
        tensors.forEach((tensor) => ort._OrtReleaseTensor(tensor));
        copies.forEach((address) => ort._free(address));
      }
    }

    return {
      /** Gives the shape of the first output, which `collect` must then take. */
      run: (names, ...arrays) => JSON.stringify(scoped(() => run(JSON.parse(names), arrays))),

      collect(array) {
        withBytes(array, (bytes) => bytes.set(ort.HEAPU8.subarray(output.address, output.address + bytes.length)));
        ort._OrtReleaseTensor(output.tensor);
      },
    };
  }

  if (ort._OrtInit(1, ERRORS_ONLY)) scoped(fail);
  return { load: (array) => withBytes(array, (bytes) => scoped(() => open(bytes))) };
}
