// Lets one tab at a time have the stored games, so that none writes over another's moves.

import { recall, remember } from "../page/device.js";
import { pause } from "../page/dom.js";
import { storage } from "./storage.js";

const LOCK = "sequence-companion";
const TAKING_BACK = "taking-back";
/** Milliseconds for which a tab that has lost the games is awaited. One that the browser has frozen never answers. */
const HANDING_OVER = 3000;

/** Starts afresh, since the other tab has changed the games. An app on the Home Screen has no button to reload it. */
function takeBack() {
  remember(TAKING_BACK, true, "sessionStorage");
  location.reload();
}

/** Ends once this tab has the games. `onWait`, and `onLost` in the loser, get the function that takes them over. */
export async function takeTheGames({ onWait, onLost }) {
  let onHeld;
  const held = new Promise((done) => (onHeld = done));
  let [handedOver, onHeard] = [null, null];
  const channel = new BroadcastChannel(LOCK);
  channel.onmessage = ({ data }) => {
    storage.inherit(data);
    onHeard?.();
  };
  const having = new AbortController();
  const queue = new AbortController();
  const request = (options) =>
    navigator.locks.request(LOCK, options, () => {
      onHeld();
      return new Promise(() => {});
    });
  const lost = (error) => {
    // A browser that refuses locks refuses storage too, and then tabs share nothing.
    if (error.name !== "AbortError") return onHeld();
    having.abort();
    onLost(takeBack);
    storage.close().then((unstored) => channel.postMessage(unstored));
  };
  request({ signal: queue.signal }).catch((error) => queue.signal.aborted || lost(error));
  const { pending } = await navigator.locks.query().catch(() => ({ pending: [] }));
  const takeOver = () => {
    queue.abort();
    handedOver = Promise.race([new Promise((done) => (onHeard = done)), pause(HANDING_OVER)]);
    request({ steal: true }).catch(lost);
  };
  const asked = recall(TAKING_BACK, false, "sessionStorage");
  remember(TAKING_BACK, false, "sessionStorage");
  if (pending.some(({ name }) => name === LOCK)) {
    if (asked) takeOver();
    else onWait(takeOver);
  }
  await held;
  await handedOver;
  if (having.signal.aborted) return;
  // Tabs that still wait have heard the same, which is about to be out of date.
  channel.postMessage(null);
  const bequeath = ({ persisted }) => persisted || channel.postMessage(storage.unstored);
  addEventListener("pagehide", bequeath, { signal: having.signal });
}
