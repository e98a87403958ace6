// Draws the board that the server describes.

import { byId, chip, element, refill } from "./dom.js";

const SIDE = 10;
const cells = new Map();
let litBy = [];

export function buildBoard(spaces, onTap) {
  for (const space of spaces) {
    const node = element("button", { type: "button", className: "space", disabled: !onTap });
    node.dataset.space = space.code;
    node.classList.toggle("corner", !space.rank);
    node.classList.toggle("red-suit", Boolean(space.red));
    node.onclick = () => onTap(space);
    cells.set(space.code, { space, node });
    byId("board").append(node);
  }
  new ResizeObserver(([{ target, contentRect }]) => {
    target.style.setProperty("--width", `${contentRect.width}px`);
    target.style.setProperty("--height", `${contentRect.height}px`);
  }).observe(byId("stage"));
}

export function drawBoard(state) {
  for (const [code, { space, node }] of cells) {
    const colour = state.chips[code];
    const users = state.corners[code] ?? [];
    const [x, y] = turned(space, state.quarter_turns);
    node.style.gridArea = `${y + 1} / ${x + 1}`;
    node.classList.toggle("covered", Boolean(colour));
    node.classList.toggle("used", users.length > 0);
    node.classList.toggle("locked", state.locked.includes(code));
    node.classList.toggle("last", state.last_space === code);
    node.classList.toggle("unsure", state.unsure.includes(code));
    node.classList.toggle(
      "warned",
      state.warnings.some((warning) => warning.space === code),
    );
    const holds = colour ? `, ${colour} chip` : users.length ? `, used by ${users.join(" and ")}` : "";
    node.setAttribute("aria-label", space.name + holds);
    refill(node, [colour, users], () => (space.rank ? face(space, colour) : users.length ? users.map(chip) : "★"));
  }
  const { sequences, quarter_turns: turns } = state;
  refill(byId("lines"), [sequences, turns], () =>
    [true, false].flatMap((edge) => sequences.map((sequence) => line(sequence, turns, edge))),
  );
}

/** Lights these spaces and dims the rest. */
export function light(codes) {
  for (const code of litBy) cells.get(code).node.classList.remove("lit");
  litBy = codes;
  for (const code of litBy) cells.get(code).node.classList.add("lit");
  byId("board").classList.toggle("dimmed", codes.length > 0);
}

/** The variation selector keeps iOS from drawing a suit as an emoji. */
export const suitSymbol = (symbol) => `${symbol}\uFE0E`;

function face(space, colour) {
  return [
    element("span", { className: "rank" }, space.rank),
    element("span", { className: "suit" }, suitSymbol(space.suit)),
    colour && chip(colour),
  ];
}

function turned({ column, row }, quarterTurns) {
  let [x, y] = [column, row];
  for (let turn = 0; turn < quarterTurns; turn++) [x, y] = [SIDE - 1 - y, x];
  return [x, y];
}

function line({ colour, spaces }, quarterTurns, edge) {
  const node = document.createElementNS(byId("lines").namespaceURI, "line");
  node.setAttribute("class", edge ? "edge" : colour);
  [spaces[0], spaces[spaces.length - 1]].forEach((code, end) => {
    const [x, y] = turned(cells.get(code).space, quarterTurns);
    node.setAttribute(`x${end + 1}`, x + 0.5);
    node.setAttribute(`y${end + 1}`, y + 0.5);
  });
  return node;
}
