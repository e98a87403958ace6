// Runs the table and the presenter: passes each request to tablet.py, and answers with its value and the news.

import { fillFromCanvas, withBytes } from "./arrays.js";
import { changedBlocks, joined } from "./file-blocks.js";
import { answerRequests } from "./python.js";
import { startVision } from "./vision.js";

const FOLDER = "/games";

let python;
let tablet;
/** The folder as the page has it. */
let blocks;

function withNews(value) {
  const news = JSON.parse(tablet.news());
  const content = (path) => (python.FS.analyzePath(path).exists ? python.FS.readFile(path) : null);
  const changes = news.files.map((name) => changedBlocks(name, content(`${FOLDER}/${name}`), blocks));
  return { ...news, value, blocks: Object.assign({}, ...changes) };
}

function picture(viewer) {
  const pixels = tablet.picture(viewer);
  try {
    const copy = (bytes, [height, width]) => new ImageData(new Uint8ClampedArray(bytes), width, height);
    return pixels && withBytes(pixels, copy);
  } finally {
    pixels?.destroy();
  }
}

answerRequests({
  async start({ stored, conditions }) {
    blocks = stored;
    python = await startVision();
    python.FS.mkdir(FOLDER);
    joined(blocks).forEach((content, name) => python.FS.writeFile(`${FOLDER}/${name}`, content));
    tablet = python.pyimport("companion.site.tablet").Tablet(FOLDER, JSON.stringify(conditions));
  },

  see({ rgba, width, height, time, camera }) {
    tablet.see((array) => fillFromCanvas(array, rgba), width, height, time, camera);
    return { ...withNews(rgba), transfer: [rgba.buffer] };
  },

  call: ({ route, message }) => withNews(tablet.call(route, JSON.stringify(message))),
  work: () => withNews(tablet.work()),
  seeNothing: (time) => withNews(tablet.see_nothing(time)),
  release: () => withNews(tablet.release()),
  picture: (viewer) => withNews(picture(viewer)),
  report: (conditions) => withNews(tablet.report(JSON.stringify(conditions))),
  finishJob: ({ number, result }) => withNews(tablet.finish_job(number, result ?? "")),
});
