// The way to the presenter: here, requests to the computer. The web app has a module of its own in this one's place.
// The secret comes from after the address's "#", and leaves only in a header.

import { byId, pause } from "./dom.js";

/** Milliseconds after which a request counts as lost. The server answers a wait within ten seconds. */
const TIMEOUT = 15000;
const FRAME_TIMEOUT = 8000;
const RETRY = 1000;
/** Pixels on a frame's long side. From a tablet in its own case, the far cards need all of 1080p. */
const LONGEST = 1920;
const JPEG_QUALITY = 0.85;

const canvas = document.createElement("canvas");

/** Gives the answer as JSON, as a Blob if it is a picture, or as null. A refusal's error has its `status`. */
async function request(route, { headers, stopper = new AbortController(), timeout = TIMEOUT, ...options } = {}) {
  const timer = setTimeout(() => stopper.abort(), timeout);
  try {
    const response = await fetch(`api/${route}`, {
      method: "POST",
      headers: { Authorization: `Bearer ${location.hash.slice(1)}`, ...headers },
      signal: stopper.signal,
      ...options,
    }).catch(() => Promise.reject(new Error("That didn't reach the computer.")));
    if (!response.ok) throw Object.assign(new Error((await response.json()).error), { status: response.status });
    if (response.status === 204) return null;
    return await (response.headers.get("Content-Type") === "image/jpeg" ? response.blob() : response.json());
  } finally {
    clearTimeout(timer);
  }
}

/** Gives the presenter's update, or fails with a sentence to show. */
export const call = (route, message, options) =>
  request(route, { headers: { "Content-Type": "application/json" }, body: JSON.stringify(message), ...options });

/** Hands over each update through any outage, asking with `hello()`. Ends, with the reason, if the secret is refused. */
export async function follow(onUpdate, hello) {
  let stopper = new AbortController();
  // A request that slept with the tablet may never be answered.
  const startOver = () => stopper.abort("woken");
  addEventListener("online", startOver);
  document.addEventListener("visibilitychange", () => document.hidden || startOver());
  // Scanning the other QR code changes only what follows the "#", which loads nothing by itself.
  addEventListener("hashchange", () => location.reload());

  for (let wait = false; ;) {
    stopper = new AbortController();
    try {
      onUpdate(await call("screen", { ...hello(), wait }, { stopper }));
      byId("offline").hidden = wait = true;
    } catch (error) {
      if (error.status === 401) return error.message;
      wait = false;
      if (stopper.signal.reason === "woken") continue;
      console.warn(error);
      byId("offline").hidden = false;
      await pause(RETRY);
    }
  }
}

/** Passes on the video's present frame, and gives the seconds until the next is wanted. */
export async function sendFrame(video, cameraName) {
  const scale = Math.min(1, LONGEST / Math.max(video.videoWidth, video.videoHeight));
  const [width, height] = [video.videoWidth, video.videoHeight].map((side) => Math.round(side * scale));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext("2d", { alpha: false }).drawImage(video, 0, 0, width, height);
  const body = await new Promise((done) => canvas.toBlob(done, "image/jpeg", JPEG_QUALITY));
  return (await request("frame", { headers: { "X-Camera": cameraName }, body, timeout: FRAME_TIMEOUT })).interval;
}

/** Passes on some sound. Gives what was heard, as a list of [kind, words, invitation], or nothing if it was lost. */
export const hear = (message) =>
  call("sound", message, { timeout: FRAME_TIMEOUT }).then(
    ({ heard }) => heard,
    (error) => (error.status && error.status !== 429 ? Promise.reject(error) : pause(RETRY)),
  );

/** No more frames will come from this camera. */
export const release = (cameraName) => request("release", { headers: { "X-Camera": cameraName } });

/** What this viewer may show of the camera, as an ImageBitmap, or null. */
export async function picture(viewer) {
  const jpeg = await request(`picture?viewer=${viewer}`, { method: "GET" });
  return jpeg && createImageBitmap(jpeg);
}
