// Draws a board. From the bottom up: cards, the Sequences' lines, chips, the veil over what isn't lit, and marks.

import { plainSuits } from "./blocks.js";
import { h } from "./dom.js";
import { session } from "./session.js";

const SIDE = 10;
/** The drawing's units: a space, its card, and the felt round the grid. */
const CELL = 100;
const CARD = 92;
const RIM = 10;

/** What is printed on each space, by its code. */
const print = new Map();
export const learnPrint = (spaces) => spaces.forEach((space) => print.set(space.code, space));

const square = (classes, size = CARD) =>
  h("rect", { class: classes, x: -size / 2, y: -size / 2, width: size, height: size, rx: 12 });

/** Each side has an outline and an emblem of its own, for colour-blind players. */
const FACES = {
  blue: h("circle", { class: "face", r: 37 }),
  green: h("path", { class: "face", d: "M-41 0-20-35H20L41 0 20 35H-20z" }),
  red: h("rect", { class: "face", x: -33, y: -33, width: 66, height: 66, rx: 9 }),
};
const EMBLEMS = {
  blue: h("circle", { class: "emblem", r: 14 }),
  green: h("path", { class: "emblem", d: "M0-18 17 12H-17z" }),
  red: h("path", { class: "emblem", d: "M-13-13h26v26h-26z" }),
};

const disc = (colour, classes, transform) =>
  h("g", { key: colour, class: ["disc", colour, classes], transform }, FACES[colour], EMBLEMS[colour]);

/** Small chips side by side. */
const discs = (colours, scale, y = 0) =>
  colours.map((colour, place) =>
    disc(colour, "small", `translate(${(place - (colours.length - 1) / 2) * 56 * scale} ${y}) scale(${scale})`),
  );

export function drawBoard(board) {
  const [first, last] = board.part.map((code) => print.get(code));
  const within = ({ row, column }) =>
    row >= first.row && row <= last.row && column >= first.column && column <= last.column;
  const spaces = [...print.values()].filter(within);
  const centre = ({ column, row }) => {
    let [x, y] = [column, row];
    for (let turn = 0; turn < board.quarter_turns; turn++) [x, y] = [SIDE - 1 - y, x];
    return [x * CELL, y * CELL];
  };
  const layer = (draw) =>
    h(
      "g",
      {},
      spaces.map((space) => {
        const [children, props] = draw(space);
        return (
          children.flat().some(Boolean) &&
          h("g", { key: space.code, transform: `translate(${centre(space).join(" ")})`, ...props }, children)
        );
      }),
    );
  const [[x1, y1], [x2, y2]] = [centre(first), centre(last)];
  const reach = CELL / 2 + RIM;
  const felt = {
    x: Math.min(x1, x2) - reach,
    y: Math.min(y1, y2) - reach,
    width: Math.abs(x2 - x1) + 2 * reach,
    height: Math.abs(y2 - y1) + 2 * reach,
  };
  const lines = (classes) =>
    board.sequences.map(({ colour, spaces: five }) => {
      const [from, to] = [five[0], five.at(-1)].map((code) => centre(print.get(code)).join(" "));
      return h("path", { class: [classes, colour], d: `M${from}L${to}` });
    });
  const holes = board.lit
    .map((code) => centre(print.get(code)))
    .map(([x, y]) => `M${x - CELL / 2} ${y - CELL / 2}h${CELL}v${CELL}h${-CELL}z`);
  const veil = `M${felt.x + RIM} ${felt.y + RIM}h${felt.width - 2 * RIM}v${felt.height - 2 * RIM}h${2 * RIM - felt.width}z${holes.join("")}`;

  return h(
    "svg",
    { key: "board", class: "board", role: "group", "aria-label": "The board", viewBox: Object.values(felt).join(" ") },
    h("rect", { class: "felt", rx: 22, ...felt }),
    layer((space) => [face(board, space), controlOf(board, space)]),
    h("g", { class: "over" }, lines("edge"), lines("line")),
    h(
      "g",
      { class: "over" },
      layer((space) => [chips(board, space), { "data-chips": space.code }]),
    ),
    board.spotlight && h("path", { key: "veil", class: "over veil", d: veil }),
    h(
      "g",
      { key: "marks", class: "over" },
      layer((space) => [marks(board, space), { "data-marks": space.code }]),
    ),
  );
}

function face(board, { code, rank, suit, red }) {
  if (!rank) return [square(["corner", code in board.corners_used && "used"]), h("text", { class: "star", y: 2 }, "★")];
  const printed = !board.chips[code] && [
    h("text", { class: ["rank", red && "red-suit"], y: -19 }, rank),
    h("text", { class: ["pip", red && "red-suit"], y: 20 }, plainSuits(suit)),
  ];
  return [square("card"), printed];
}

function controlOf(board, { code, name }) {
  const [colour, users] = [board.chips[code], board.corners_used[code]];
  const label = name + (colour ? `, ${colour} chip` : users ? `, used by ${users.join(" and ")}` : "");
  const props = { class: "space", "data-space": code, "aria-label": label };
  if (!board.key) return { ...props, role: "img" };
  const onclick = () => session.act(board.key, code);
  return {
    ...props,
    role: "button",
    tabindex: 0,
    onclick,
    onkeydown: ({ key }) => void (key === "Enter" && onclick()),
  };
}

function chips(board, { code }) {
  const colour = board.chips[code];
  return [colour && disc(colour, board.locked.includes(code) && "locked"), discs(board.corners_used[code] ?? [], 0.62)];
}

function marks(board, { code, rank, suit, red }) {
  const has = (list) => list.includes(code);
  const unread = has(board.unsure) ? "unsure" : has(board.hidden) && "unseen";
  const seen = board.differs[code];
  return [
    // Words name a space by its card, which the chip hides.
    board.spotlight &&
      board.lit.length === 1 &&
      has(board.lit) &&
      board.chips[code] &&
      h(
        "g",
        { class: "tag" },
        h("rect", { x: -46, y: -46, width: 66, height: 34, rx: 8 }),
        h("text", { x: -13, y: -28, class: [red && "red-suit"] }, rank + plainSuits(suit)),
      ),
    board.last === code && square("last", 96),
    has(board.lit) && square("lit", 94),
    unread &&
      h(
        "g",
        { class: unread },
        h("circle", { cx: 27, cy: -27, r: 22 }),
        h("text", { x: 27, y: -26 }, "?"),
        square("frame", 94),
      ),
    has(board.flagged) && square("flagged", 94),
    seen !== undefined &&
      h(
        "g",
        { class: "differs" },
        square("flagged", 94),
        seen
          ? disc(seen, "small", "translate(27 -27) scale(0.6)")
          : h("circle", { class: "open", cx: 27, cy: -27, r: 19 }),
      ),
    has(board.barred) && h("path", { class: "barred", d: "M-30-30 30 30M30-30-30 30" }),
    discs(board.hints[code] ?? [], 0.42, 28),
  ];
}
