// Runs the table and the presenter: passes each request to tablet.py, and answers with its value and the news.

import { withBytes } from "./arrays.js";
import { changedBlocks, joined } from "./file-blocks.js";
import { answerRequests } from "./python.js";
import { startVision } from "./vision.js";

const FOLDER = "/games";

let python;
let fill;
let tablet;
/** The folder as the page has it. */
let blocks;

function withNews(value) {
  const news = JSON.parse(tablet.news());
  const content = (path) => (python.FS.analyzePath(path).exists ? python.FS.readFile(path) : null);
  const changes = news.files.map((name) => changedBlocks(name, content(`${FOLDER}/${name}`), blocks));
  return { ...news, value, blocks: Object.assign({}, ...changes) };
}

function imageOf(pixels) {
  try {
    const copy = (bytes, [height, width]) => new ImageData(new Uint8ClampedArray(bytes), width, height);
    return pixels && withBytes(pixels, copy);
  } finally {
    pixels?.destroy();
  }
}

async function jpegOf(image) {
  const canvas = new OffscreenCanvas(image.width, image.height);
  canvas.getContext("2d").putImageData(image, 0, 0);
  const jpeg = await canvas.convertToBlob({ type: "image/jpeg", quality: 0.85 });
  return new Uint8Array(await jpeg.arrayBuffer());
}

answerRequests({
  async start({ stored, conditions }) {
    blocks = stored;
    ({ python, fill } = await startVision());
    python.FS.mkdir(FOLDER);
    joined(blocks).forEach((content, name) => python.FS.writeFile(`${FOLDER}/${name}`, content));
    tablet = python.pyimport("companion.site.tablet").Tablet(FOLDER, JSON.stringify(conditions));
  },

  see({ rgba, width, height, time, camera }) {
    tablet.see((array) => withBytes(array, (bgr) => fill(bgr, rgba)), width, height, time, camera);
    return { ...withNews(rgba), transfer: [rgba.buffer] };
  },

  async call({ route, message }) {
    const update = tablet.call(route, JSON.stringify(message));
    const image = imageOf(tablet.to_compress());
    if (image) tablet.compressed(await jpegOf(image).catch(() => []));
    return withNews(update);
  },

  work: () => withNews(tablet.work()),
  seeNothing: (time) => withNews(tablet.see_nothing(time)),
  release: () => withNews(tablet.release()),
  picture: (viewer) => withNews(imageOf(tablet.picture(viewer))),
  report: (conditions) => withNews(tablet.report(JSON.stringify(conditions))),
  finishJob: ({ number, result }) => withNews(tablet.finish_job(number, result ?? "")),
});
