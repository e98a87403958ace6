// Draws what can stand on a screen's stage.

import { BLOCKS, card, chip, lengthOf, stars, tappable } from "./blocks.js";
import { drawBoard } from "./board.js";
import { box, byId, h, pause } from "./dom.js";
import { icon } from "./icons.js";
import { poster } from "./poster.js";
import { session } from "./session.js";

/** Milliseconds between the camera's pictures. */
const INTERVAL = 200;
/** A ring's radius, as a share of the picture's width. */
const RING = 0.02;

let rings = [];
let showing = false;

function picture({ key, placeholder, rings: points }) {
  rings = points;
  const onclick = (tap) => {
    const point = pointAt(tap);
    if (point) session.act(key, point);
  };
  const canvas = h("canvas", {
    id: "picture",
    role: "img",
    "aria-label": "What the camera sees",
    onclick: key && onclick,
  });
  return h("div", { key: "picture", class: "picture" }, h("p", {}, placeholder), canvas);
}

/** Keeps the stage's picture fresh for as long as there is one. */
export async function showPictures() {
  if (showing) return;
  showing = true;
  for (let canvas; (canvas = byId("picture"));) {
    const next = pause(INTERVAL);
    const bitmap = document.hidden ? null : await session.picture().catch(() => null);
    const pen = Object.assign(canvas, { width: bitmap?.width ?? 1, height: bitmap?.height ?? 1 }).getContext("2d");
    canvas.classList.toggle("live", Boolean(bitmap));
    if (bitmap) {
      pen.drawImage(bitmap, 0, 0);
      bitmap.close();
      Object.assign(pen, { strokeStyle: getComputedStyle(canvas).getPropertyValue("--gold"), lineWidth: 6 });
      for (const [x, y] of rings) {
        pen.beginPath();
        pen.arc(x * canvas.width, y * canvas.height, RING * canvas.width, 0, 2 * Math.PI);
        pen.stroke();
      }
    }
    await next;
  }
  showing = false;
}

/** Where a tap falls in the picture, as shares of its width and height, or null on the bars beside it. */
function pointAt({ target: { clientWidth, clientHeight, width, height }, offsetX, offsetY }) {
  const scale = Math.min(clientWidth / width, clientHeight / height);
  const x = 0.5 + (offsetX - clientWidth / 2) / (width * scale);
  const y = 0.5 + (offsetY - clientHeight / 2) / (height * scale);
  return width > 1 && [x, y].every((share) => share >= 0 && share <= 1) ? [x, y] : null;
}

/** A long table: the seats run down its right side and up its left, which is clockwise. */
function seating({ seats, centre }) {
  const half = Math.ceil(seats.length / 2);
  const seat = (part) =>
    tappable(
      part,
      ["seat", part.colour],
      chip(part.colour),
      box("fit", h("span", {}, part.label)),
      part.dealer && h("span", { class: "dealer" }, "Dealer"),
    );
  return h(
    "div",
    { class: "seating", vars: { "--rows": half } },
    box("bench right", seats.slice(0, half).map(seat)),
    box("table-top", icon("again")),
    box("bench left", seats.slice(half).map(seat)),
    h("p", {}, centre),
  );
}

function scoreboard({ banner, sides, last }) {
  const side = (part) =>
    box(
      ["tally", part.colour, part.active && "active"],
      box("fit name alike", h("span", {}, part.label)),
      box("count", chip(part.colour), stars(part)),
      sides.some(({ note }) => note) && box("fit detail", h("span", {}, part.note)),
    );
  return box(
    "scoreboard",
    h("h2", { class: ["fit", "turn", banner.tone], role: "status" }, h("span", {}, banner.title)),
    box(["tallies", sides.some(({ label }) => lengthOf(label)) && "wordy"], sides.map(side)),
    last && box("latest", last.card ? card(last.card) : null, chip(last.chip), box("fit", h("span", {}, last.title))),
  );
}

let previewed = "";

/** Shows the very picture that would be shared. */
function preview(parts) {
  const key = JSON.stringify(parts);
  if (key !== previewed || !byId("poster")) {
    previewed = key;
    poster(parts).then(async (file) => {
      const [canvas, bitmap] = [byId("poster"), await createImageBitmap(file)];
      if (!canvas || key !== previewed) return;
      Object.assign(canvas, { width: bitmap.width, height: bitmap.height }).getContext("2d").drawImage(bitmap, 0, 0);
    });
  }
  return h("canvas", { id: "poster", role: "img", "aria-label": [parts.title, ...parts.lines].join(". ") });
}

export const STAGES = {
  Poster: preview,
  Board: drawBoard,
  Picture: picture,
  Seating: seating,
  Scoreboard: scoreboard,
  Code: BLOCKS.Code,
  Drawings: BLOCKS.Drawings,
};
