// The way to the presenter: here, a worker on this device. This file takes the place of the served page's link.js.

import { showDoor } from "../scripts/door.js";
import { install, installQuestions, installed } from "../scripts/offline.js";
import { takeTheGames } from "../scripts/one-tab.js";
import { loadQuestions } from "../scripts/questions.js";
import { storage } from "../scripts/storage.js";
import { table } from "../scripts/table.js";
import { updates } from "../scripts/updates.js";
import { byId, pause } from "./dom.js";

export { sendFrame } from "../scripts/frames.js";
export { hear } from "../scripts/hearing.js";

/** Milliseconds between tries to download the app, and to start it. */
const RETRY = 5000;
/** The same for the question models, which nobody may be waiting for. */
const SLOW_RETRY = 60000;
/** Milliseconds that background downloads give way to finding the board. */
const HEAD_START = 20000;

/** Gives the presenter's update, or fails with a sentence to show. */
export async function call(route, message) {
  const update = JSON.parse(await table.ask("call", { route, message }));
  if (update.refusal) throw new Error(update.refusal);
  // The worker starts while the question is being typed.
  if (update.screen.name === "ask" && installed().questions === "kept") loadQuestions();
  return update;
}

/** No more frames will come from this camera. */
export const release = () => table.tell("release");

/** What this viewer may show of the camera, as an ImageBitmap, or null. */
export async function picture(viewer) {
  const image = await table.ask("picture", viewer);
  return image ? createImageBitmap(image) : null;
}

/** Starts the app and hands over each update, asking with `hello()`. Ends, with the reason, if another tab takes over. */
export function follow(onUpdate, hello) {
  return new Promise((end) => {
    const onLost = (takeBack) => {
      table.close();
      updates.noteGame("playing");
      const reason = "The game has moved to another tab or window.";
      showDoor(reason, { button: ["Play here", takeBack] });
      end(reason);
    };
    const onWait = (takeOver) =>
      showDoor("The app is open in another tab or window. Close that one, or bring the game here.", {
        button: ["Play here", takeOver],
      });
    takeTheGames({ onWait, onLost }).then(() => run(onUpdate, hello));
  });
}

async function run(onUpdate, hello) {
  await download();
  await storage.load();
  storage.onTrouble = () => table.report({ store: storage.trouble });
  table.report({ ...installed(), store: storage.trouble });
  table.onNews = ({ changed, blocks, jobs, locked, read, game }) => {
    if (changed) call("screen", hello()).then(onUpdate, () => {});
    if (locked) mark("grid locked");
    if (read && mark("board read")) workInTheBackground();
    if (Object.keys(blocks).length && mark("first change stored")) askToPersist();
    if (jobs.length) workInTheBackground();
    updates.noteGame(game);
  };
  table.onDeath = async () => {
    await start((sentence) => Object.assign(byId("offline"), { textContent: sentence, hidden: false }));
    byId("offline").hidden = true;
  };
  await start((sentence, failed) => showDoor(sentence, failed ? {} : { progress: NaN }));
  showDoor("");
  navigator.storage?.persisted?.().then((persistent) => table.report({ persistent }), console.warn);
  const noteRoom = ({ quota, usage }) => table.report({ free_mb: Math.round((quota - usage) / 1e6) });
  navigator.storage?.estimate?.().then(noteRoom, console.warn);
  setTimeout(workInTheBackground, HEAD_START);
}

async function download() {
  for (showDoor("Opening…"); ; await pause(RETRY)) {
    try {
      return await install((progress) =>
        showDoor(`Downloading the app, this once: ${Math.floor(100 * progress)}%`, { progress }),
      );
    } catch (error) {
      console.warn(error);
      showDoor(`The app can't be downloaded just now (${error.message}). Check the network. Trying again…`);
    }
  }
}

async function start(tell) {
  for (tell("Starting…"); ; await pause(RETRY)) {
    try {
      return await table.start();
    } catch (error) {
      const advice = "Close other tabs, or update the browser. Stored games are safe.";
      tell(`The app can't start (${error.message}). ${advice}`, true);
      // A version that doesn't start has no game to wait for, and the next may mend it.
      updates.noteGame("none");
      updates.check();
    }
  }
}

/** Notes when something first happened, for the browser's tools and the benchmark. Gives whether this is that time. */
const mark = (name) => !performance.getEntriesByName(name).length && performance.mark(name);

function workInTheBackground() {
  if (!mark("background work")) return;
  const load = async () => {
    await installQuestions().then(() => mark("questions ready"), console.warn);
    table.report(installed());
  };
  addEventListener("online", load);
  setInterval(() => installed().questions === "missed" && load(), SLOW_RETRY);
  load().then(updates.watch);
}

/** Not before there is something to keep, since Firefox asks the players. */
function askToPersist() {
  navigator.storage?.persist?.().then((persistent) => table.report({ persistent }), console.warn);
}
