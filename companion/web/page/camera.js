// Sends this device's frames to the computer, each only after the last was answered.

import { recall, remember } from "./device.js";
import { byId } from "./dom.js";
import { pause, Refusal, request } from "./link.js";

/** Pixels on a frame's long side. 720p shows every chip, and more would only load the Wi-Fi. */
const LONGEST = 1280;
const JPEG_QUALITY = 0.85;
/** Milliseconds to wait for a frame's answer, and before trying again after a failure. */
const TIMEOUT = 8000;
const RETRY = 500;
/** Milliseconds without a picture after which the camera is opened afresh. One that slept may never resume. */
const STALLED = 10000;

const TROUBLE = {
  NotAllowedError: "The browser may not use the camera. Allow it in this site's settings, then try again.",
  NotFoundError: "This device has no camera.",
};
const BUSY = "The camera can't be opened. Close any other app that uses it.";

const video = byId("video");
const canvas = document.createElement("canvas");
const newName = () => remember("camera-name", crypto.getRandomValues(new Uint32Array(2)).join("-"), "sessionStorage");

// The name outlasts a reload, so that the page gets its camera straight back.
let name = recall("camera-name", null, "sessionStorage") ?? newName();
let facing = recall("facing", "environment");
let stream = null;
let lastPicture = 0;
/** Counts starts and stops. A loop ends when the count is no longer its own. */
let turn = 0;

export const camera = {
  on: false,
  /** Why this device's frames aren't reaching the table, or "". */
  trouble: "",
  onChange() {},
  /** Called when the computer takes the first frame after a start. */
  onAccepted() {},

  resume() {
    if (recall("camera-on", true, "sessionStorage")) this.start();
  },

  start() {
    remember("camera-on", true, "sessionStorage");
    report(true, "");
    film(++turn);
  },

  async stop() {
    remember("camera-on", false, "sessionStorage");
    halt("");
    await request("release", { method: "POST", headers: { "X-Camera": name } }).catch(() => {});
  },

  /** A new name tells the computer to drop the other lens's calibration. */
  async flip() {
    await this.stop();
    facing = remember("facing", facing === "user" ? "environment" : "user");
    name = newName();
    this.start();
  },
};

function report(on, trouble) {
  if (camera.on === on && camera.trouble === trouble) return;
  Object.assign(camera, { on, trouble }).onChange();
}

export function halt(trouble) {
  turn++;
  close(stream);
  stream = null;
  report(false, trouble);
}

function close(opened) {
  opened?.getTracks().forEach((track) => track.stop());
}

async function film(own) {
  let accepted = false;
  while (own === turn) {
    const began = performance.now();
    let wait = RETRY;
    try {
      const body = document.hidden ? null : await capture(own);
      if (body && own === turn) {
        const headers = { "X-Camera": name };
        wait = 1000 * (await request("frame", { method: "POST", headers, body, timeout: TIMEOUT })).interval;
        if (own !== turn) return;
        report(true, "");
        if (!accepted) camera.onAccepted();
        accepted = true;
      }
    } catch (error) {
      if (own !== turn) return;
      if ([401, 409].includes(error.status)) return halt(error.message);
      if (error.name in TROUBLE) return halt(TROUBLE[error.name]);
      if (error instanceof Refusal) report(true, error.message);
      else if (!stream) report(true, BUSY);
    }
    await pause(wait - (performance.now() - began));
  }
}

/** The newest frame as a JPEG, or null while there is none. Opens the camera again if the system took it away. */
async function capture(own) {
  if (performance.now() - lastPicture > STALLED) close(stream);
  if (!stream?.active) {
    stream = null;
    const wanted = { facingMode: facing, width: { ideal: 1280 }, height: { ideal: 720 }, frameRate: { ideal: 15 } };
    const opened = await navigator.mediaDevices.getUserMedia({ video: wanted });
    if (own !== turn) return close(opened);
    video.srcObject = stream = opened;
    lastPicture = performance.now();
  }
  if (video.paused) await video.play();
  // A muted track repeats its last picture, which would pass for a still table.
  if (!video.videoWidth || stream.getVideoTracks()[0].muted) return null;
  lastPicture = performance.now();
  const scale = Math.min(1, LONGEST / Math.max(video.videoWidth, video.videoHeight));
  const [width, height] = [video.videoWidth, video.videoHeight].map((side) => Math.round(side * scale));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext("2d", { alpha: false }).drawImage(video, 0, 0, width, height);
  return new Promise((done) => canvas.toBlob(done, "image/jpeg", JPEG_QUALITY));
}
