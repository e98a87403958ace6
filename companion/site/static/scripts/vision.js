// Python that can see: with OpenCV.js and ONNX Runtime behind its `cv2`.

import { loadNetworks } from "./networks.js";
import { loadOpenCV } from "./opencv.js";
import { startPython } from "./python.js";

export async function startVision() {
  const memory = () => python._module.HEAPU8;
  const [{ python }, opencv, networks] = await Promise.all([startPython("vision"), loadOpenCV(memory), loadNetworks()]);
  python.registerJsModule("opencv_js", opencv);
  python.registerJsModule("networks_js", networks);
  return python;
}
