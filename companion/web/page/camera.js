// Passes on this device's frames, each only after the last was answered.

import { recall, remember } from "./device.js";
import { byId, pause, randomName } from "./dom.js";
import { release, sendFrame } from "./link.js";

/** Milliseconds to wait before trying again after a failure. */
const RETRY = 500;
/**
 * Tries without a picture after which the camera is opened afresh, since one that slept may never resume. A sleep
 * itself takes none: most cameras come back from it, and Safari would ask for permission again.
 */
const STALLED = 20;
/** Milliseconds after which a camera that hasn't opened is taken to be waiting for the player's permission. */
const ASKING = 1500;
/** From a tablet in its own case, the far cards need 1080p. A camera that lacks it gives its nearest. */
const WANTED = { width: { ideal: 1920 }, height: { ideal: 1080 }, frameRate: { ideal: 15 } };
/** Trouble that trying again by itself won't mend, by the error's name or status. The presenter has the words. */
const FINAL = { NotAllowedError: "refused", NotFoundError: "missing", 401: "unusable", 409: "taken" };

const video = byId("video");
const newName = () => remember("camera-name", randomName(), "sessionStorage");

// The name outlasts a reload, so that the page gets its camera straight back.
let name = recall("camera-name", null, "sessionStorage") ?? newName();
let stream = null;
let blankTries = 0;
/** Counts starts and stops. A loop ends when the count is no longer its own. */
let turn = 0;

export const camera = {
  on: false,
  /** Why this device's frames aren't reaching the table, or "". */
  trouble: "",
  onChange() {},
  /** Called when the table takes the first frame after a start. */
  onAccepted() {},

  resume(front) {
    if (recall("camera-on", true, "sessionStorage")) this.start(front);
  },

  /** A new name tells the table to drop the last lens's calibration. */
  async restart(front) {
    const own = halt("", true);
    await release(name).catch(() => {});
    name = newName();
    if (own === turn) this.start(front);
  },

  start(front) {
    remember("camera-on", true, "sessionStorage");
    report(true, "");
    film(++turn, front ? "user" : "environment");
  },

  async stop() {
    remember("camera-on", false, "sessionStorage");
    halt("");
    await release(name).catch(() => {});
  },
};

function report(on, trouble) {
  if (camera.on === on && camera.trouble === trouble) return;
  Object.assign(camera, { on, trouble }).onChange();
}

export function halt(trouble, on = false) {
  close(stream);
  stream = null;
  report(on, trouble);
  return ++turn;
}

function close(opened) {
  opened?.getTracks().forEach((track) => track.stop());
}

async function film(own, facingMode) {
  let accepted = false;
  while (own === turn) {
    const began = performance.now();
    let wait = RETRY;
    try {
      if (!document.hidden && (await hasPicture(own, facingMode)) && own === turn) {
        wait = 1000 * (await sendFrame(video, name));
        // A frame that was under way when the camera stopped has claimed the table again.
        if (own !== turn) return camera.on || release(name).catch(() => {});
        report(true, "");
        if (!accepted) camera.onAccepted();
        accepted = true;
      }
    } catch (error) {
      if (own !== turn) return;
      const final = navigator.mediaDevices ? FINAL[error.status ?? error.name] : "missing";
      if (final) return halt(final);
      if (!stream) report(true, "busy");
      else if ([400, 413, 415].includes(error.status)) report(true, "unusable");
    }
    await pause(wait - (performance.now() - began));
  }
}

/** Whether the video shows a fresh picture. Opens the camera again if the system took it away. */
async function hasPicture(own, facingMode) {
  if (blankTries++ > STALLED) close(stream);
  if (!stream?.active) {
    stream = null;
    const asking = setTimeout(() => own === turn && report(true, "asking"), ASKING);
    const opening = navigator.mediaDevices.getUserMedia({ video: { facingMode, ...WANTED } });
    const opened = await opening.finally(() => clearTimeout(asking));
    if (own !== turn) return close(opened);
    video.srcObject = stream = opened;
    blankTries = 0;
  }
  if (video.paused) await video.play();
  // A muted track repeats its last picture, which would pass for a still table.
  if (!video.videoWidth || stream.getVideoTracks()[0].muted) return false;
  blankTries = 0;
  return true;
}
