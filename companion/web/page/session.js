// This page's talk with its presenter: taps go out in order, and updates come back in order, each cue once.

import { camera } from "./camera.js";
import { BROWSER, IS_IPAD, recall, remember, voice, wakeLock } from "./device.js";
import { randomName } from "./dom.js";
import * as link from "./link.js";

/** Milliseconds for which a screen may outlast its time. It may hold a secret, so with no update it is then blanked. */
const GRACE = 2000;

const viewer = randomName();
let [run, serial] = [null, 0];
let queue = Promise.resolve();
let timers = [];

export const session = {
  /** Called for the first update of each run of the presenter, which has what never changes. */
  onJoin(update) {},
  onScreen(screen, serial) {},
  onCue(cue) {},
  /** `attention` is null while the microphone is to be off. */
  onAttention(attention, run) {},
  onOverdue(overdue) {},
  onFailure(sentence) {},

  /** Ends, with the reason, if this page is shut out. */
  follow: () => link.follow(take, hello),
  picture: () => link.picture(viewer),
  act: (key, value) => send("act", { key, value }),
  /** `file` is in base64. */
  give: (key, file) => send("act", { key, file }),
  back: () => send("back"),
  aim: () => send("aim", {}, { quietly: true }),
  tell: (heard) => send("hear", { heard }, { quietly: true }),
  /** Tells how the device is now, and fetches the screen. */
  refresh: () => send("screen", {}, { quietly: true }),
};

function hello() {
  const memory = recall("memory", null);
  const device = { filming: camera.on, trouble: camera.trouble, wake: wakeLock.trouble, ipad: IS_IPAD };
  return { viewer, run, serial, memory, ...device, voice: voice.available, browser: BROWSER };
}

/** Gives whether it was done. Nothing is ever resent: two undos are not one. */
function send(route, message = {}, { quietly = false } = {}) {
  queue = queue.then(async () => {
    try {
      const update = await link.call(route, { ...hello(), ...message });
      take(update);
      return update.done;
    } catch (error) {
      if (!quietly) session.onFailure(error.message);
      // A tap that can't get through may be the one that was to clear a secret.
      if (timers.length && !error.status) session.onOverdue(true);
      return false;
    }
  });
  return queue;
}

function take(update) {
  if (update.run !== run) {
    if (!update.spaces) return; // A late answer from before the presenter started afresh.
    [run, serial] = [update.run, -1];
    session.onJoin(update);
  }
  if (update.serial < serial) return;
  const had = serial;
  serial = update.serial;
  if (update.memory) remember("memory", update.memory);
  session.onOverdue(false);
  if (serial > had) session.onScreen(update.screen, serial);
  update.cues.filter((each) => each.serial > had).forEach(({ cue }) => session.onCue(cue));
  session.onAttention(update.attention, run);

  timers.forEach(clearTimeout);
  const due = 1000 * update.wake_in;
  timers =
    update.wake_in === null ? [] : [setTimeout(session.refresh, due), setTimeout(session.onOverdue, due + GRACE, true)];
}
