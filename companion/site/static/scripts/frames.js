// Takes the camera's frames to the table as they are, and tells the table when none come.

import { free } from "./arrays.js";
import { table } from "./table.js";

/** Pixels on a frame's long side. From a tablet in its own case, the far cards need all of 1080p. */
const LONGEST = 1920;
/** Seconds between frames, and between those of a still table. The watcher looks no more often. */
const [INTERVAL, STILL_INTERVAL] = [0.1, 0.2];
/** Seconds without a frame, while the page is in view, after which the players are told. */
const SILENCE = 3;

const canvas = document.createElement("canvas");
const pen = canvas.getContext("2d", { alpha: false, willReadFrequently: true });
let clock = { time: 0, steady: performance.now(), wall: Date.now() };
/** The timer that counts the seconds since the table answered a frame. */
let silence = 0;
/** The last frame's bytes, which the worker has handed back. */
let spare = null;
/** A turned tablet's frame, as its sensor gives it. */
let unturned = null;

/** Seconds that never run back, and that count a sleep, through which the steady clock may stand still. */
function now() {
  const [steady, wall] = [performance.now(), Date.now()];
  const slept = wall - clock.wall > steady - clock.steady + 1000;
  clock = { time: clock.time + (slept ? wall - clock.wall : steady - clock.steady) / 1000, steady, wall };
  return clock.time;
}

/**
 * The frame's pixels in the spare bytes, or null where the browser can't give them so at that size.
 * By way of a canvas, Chromium takes ten times as long and keeps a gigabyte of old frames.
 */
async function copied(video, width, height) {
  let frame;
  let converts = false;
  const options = {
    get format() {
      converts = true;
      return "RGBX";
    },
  };
  try {
    frame = new VideoFrame(video);
    const size = frame.allocationSize(options);
    const across = frame.rotation % 180 ? height : width;
    if (!converts || frame.visibleRect.width !== across || size !== 4 * width * height) return null;
    const reused = (bytes) => (bytes?.length === size ? bytes : new Uint8ClampedArray(size));
    const image = { data: reused(spare), width, height };
    unturned = frame.rotation || frame.flip ? reused(unturned) : null;
    const data = unturned ?? image.data;
    await frame.copyTo(data, options);
    if (data !== image.data) turn(data, frame, image);
    return image;
  } catch {
    return null;
  } finally {
    frame?.close();
  }
}

/** Fills the image with the bytes, turned clockwise by `rotation` and then mirrored if `flip`. */
function turn(bytes, { rotation, flip }, { data, width, height }) {
  const [from, to] = [new Int32Array(bytes.buffer), new Int32Array(data.buffer)];
  // Where the image's first pixel lies among the others, and the steps to the next pixel and the next row.
  let [first, right, down] = {
    0: [0, 1, width],
    90: [to.length - height, -height, 1],
    180: [to.length - 1, -1, -width],
    270: [height - 1, height, -1],
  }[rotation];
  if (flip) [first, right] = [first + (width - 1) * right, -right];
  for (let row = 0, next = 0; row < height; row++) {
    for (let column = 0, at = first + row * down; column < width; column++, at += right) to[next++] = from[at];
  }
}

/** A canvas gives new bytes each time, so the last are given up first. */
function drawn(video, width, height) {
  if (spare?.length) free(spare);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  pen.drawImage(video, 0, 0, width, height);
  return pen.getImageData(0, 0, width, height);
}

/** Gives the seconds until the next frame is wanted. The camera waits for this, so no frame is ever queued. */
export async function sendFrame(video, cameraName) {
  const time = now();
  const scale = Math.min(1, LONGEST / Math.max(video.videoWidth, video.videoHeight));
  const [width, height] = [video.videoWidth, video.videoHeight].map((side) => Math.round(side * scale));
  const image = (await copied(video, width, height)) ?? drawn(video, width, height);
  clearInterval(silence);
  spare = await table.see(image, time, cameraName).finally(awaitFrame);
  return table.still ? STILL_INTERVAL : INTERVAL;
}

function awaitFrame() {
  let seconds = 0;
  clearInterval(silence);
  silence = setInterval(() => document.hidden || ++seconds !== SILENCE || table.tell("seeNothing", now()), 1000);
}
