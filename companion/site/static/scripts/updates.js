// Fetches a new version in the background, and switches to it at a moment when nobody would notice.

import { fetchUpdate } from "./offline.js";
import { storage } from "./storage.js";
import { table } from "./table.js";

let switchOver = null;
let checking = false;
let touched = false;
/** "playing", "over" or "none". */
let game = "playing";

async function check() {
  if (checking) return;
  checking = true;
  switchOver = await fetchUpdate().catch(() => switchOver);
  checking = false;
  table.report({ update: switchOver !== null });
  trySwitch();
}

/** Never in a game. After one, only once the page is out of sight. Before one, also while nobody has touched it. */
const isQuiet = () => game !== "playing" && (document.hidden || (game === "none" && !touched));

async function trySwitch() {
  // A game that only this page holds would be lost by the reload.
  if (!switchOver || !isQuiet() || !(await storage.flush()) || !isQuiet()) return;
  await switchOver?.().catch(console.warn);
}

export const updates = {
  check,

  watch() {
    document.addEventListener("visibilitychange", () => (document.hidden ? trySwitch() : check()));
    addEventListener("online", check);
    check();
  },

  noteGame(state) {
    if (state === game) return;
    game = state;
    trySwitch();
  },
};

addEventListener("pointerdown", () => (touched = true), { capture: true });
