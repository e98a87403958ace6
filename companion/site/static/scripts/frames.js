// Takes the camera's frames to the table as they are, and tells the table when none come.

import { table } from "./table.js";

/** Pixels on a frame's long side. From a tablet in its own case, the far cards need all of 1080p. */
const LONGEST = 1920;
/** Seconds between frames. The watcher looks no more often. */
const INTERVAL = 0.1;
/** Seconds without a frame, while the page is in view, after which the players are told. */
const SILENCE = 3;

const canvas = document.createElement("canvas");
const pen = canvas.getContext("2d", { alpha: false, willReadFrequently: true });
let clock = { time: 0, steady: performance.now(), wall: Date.now() };
/** The timer that counts the seconds since the table answered a frame. */
let silence = 0;

/** Seconds that never run back, and that count a sleep, through which the steady clock may stand still. */
function now() {
  const [steady, wall] = [performance.now(), Date.now()];
  const slept = wall - clock.wall > steady - clock.steady + 1000;
  clock = { time: clock.time + (slept ? wall - clock.wall : steady - clock.steady) / 1000, steady, wall };
  return clock.time;
}

/** Gives the seconds until the next frame is wanted. The camera waits for this, so no frame is ever queued. */
export async function sendFrame(video, cameraName) {
  const time = now();
  const scale = Math.min(1, LONGEST / Math.max(video.videoWidth, video.videoHeight));
  const [width, height] = [video.videoWidth, video.videoHeight].map((side) => Math.round(side * scale));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  // Drawn straight from the video, every frame would stay in Chromium's cache of images, up to 500 MB of them.
  const bitmap = await createImageBitmap(video);
  pen.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  const image = pen.getImageData(0, 0, width, height);
  clearInterval(silence);
  await table.see(image, time, cameraName).finally(awaitFrame);
  return INTERVAL;
}

function awaitFrame() {
  let seconds = 0;
  clearInterval(silence);
  silence = setInterval(() => document.hidden || ++seconds !== SILENCE || table.tell("seeNothing", now()), 1000);
}
