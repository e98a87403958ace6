// Python that can see: with OpenCV.js and ONNX Runtime behind its `cv2`.

import { loadNetworks } from "./networks.js";
import { loadOpenCV } from "./opencv.js";
import { loadPixels } from "./pixels.js";
import { startPython } from "./python.js";

export async function startVision() {
  const memory = () => python._module.HEAPU8;
  const loading = [startPython("vision"), loadOpenCV(memory), loadNetworks()];
  const [{ python }, opencv, networks] = await Promise.all(loading);
  const pixels = await loadPixels(python._module);
  python.registerJsModule("pixels_js", pixels);
  python.registerJsModule("opencv_js", opencv);
  python.registerJsModule("networks_js", networks);
  return { python, fill: pixels.fill };
}
