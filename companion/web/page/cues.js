// Does what happens once: speech, a flash that fills the screen, a toast, a file, an order for the camera.

import { drawBoard } from "./board.js";
import { camera } from "./camera.js";
import { save, voice } from "./device.js";
import { box, byId, fitWords, h, patch } from "./dom.js";
import { poster } from "./poster.js";

/** Milliseconds for which a toast is shown: a glance, and then time to read each character. */
const TOAST = 2500;
const PER_CHARACTER = 40;
/** Milliseconds for which a file waits for a tap. */
const OFFER = 600000;

const hiding = new Map();

function flash(node, milliseconds, ...children) {
  patch(node, children);
  node.hidden = false;
  node.onclick = () => (node.hidden = true);
  clearTimeout(hiding.get(node));
  hiding.set(node, setTimeout(node.onclick, milliseconds));
}

export const toast = (words) => flash(byId("toast"), TOAST + PER_CHARACTER * words.length, words);

/** A file that was slow to make has outlasted its tap, and needs another. */
function deliver(file, options) {
  const failed = (error) => toast(`The file wasn't saved: ${error.message}`);
  const again = h("button", { class: "as-primary", onclick: () => save(file, options).catch(failed) }, "Save it");
  save(file, options).catch(() => flash(byId("toast"), OFFER, `${file.name} is ready.`, box("buttons columns", again)));
}

const CUES = {
  Say: ({ text }) => voice.say(text),
  Chime: voice.chime,
  Hush() {
    voice.hush();
    byId("flash").hidden = true;
  },
  Flash({ title, text, tone, seconds, board, festive }) {
    const node = byId("flash");
    node.className = festive ? `${tone} festive` : tone;
    const words = box("words", h("h2", { class: "fit" }, h("span", {}, title)), box("fit", h("span", {}, text)));
    flash(node, 1000 * seconds, words, box("place", drawBoard(board)));
    fitWords(node);
  },
  Toast: ({ text }) => toast(text),
  SaveFile({ name, media_type: type, content }) {
    deliver(new File([Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0))], name, { type }));
  },
  SavePicture: async ({ name, poster: parts }) => deliver(await poster(parts, name), { share: true }),
  CameraOrder: ({ on, front }) => (on ? camera.restart(front) : camera.stop()),
};

export const perform = (cue) => CUES[cue.kind](cue);
