// Draws each kind of block that a screen's column can hold. companion/presenter/blocks.py says what they mean.

import { pickFile } from "./device.js";
import { box, h } from "./dom.js";
import { icon } from "./icons.js";
import { session } from "./session.js";

/** Characters beyond which names are set smaller, and smaller again. */
const LONG = 24;
const VERY_LONG = 70;
/** Characters of all the sides' names together, beyond which they don't fit under a phone's board. */
const CROWDED = 100;

/** The variation selector keeps iOS from drawing a suit as an emoji. */
export const plainSuits = (words) => words.replace(/[♠♥♦♣]/g, "$&\uFE0E");
export const chip = (colour) => colour && h("span", { class: ["chip", colour] });
export const lengthOf = (words) => (words.length > VERY_LONG ? "very-long" : words.length > LONG && "long");
const line = (classes, words) => words && h("p", { class: classes }, plainSuits(words));
const pressed = (selected) => selected && "true";

/** A button if the part can be tapped, and else a plain box. */
export function tappable({ key, selected }, classes, ...children) {
  const props = { key, type: "button", "aria-pressed": pressed(selected), onclick: () => session.act(key) };
  return key ? h("button", { class: classes, ...props }, children) : box(classes, children);
}

export const stars = ({ score, target }) =>
  h(
    "span",
    { class: "stars", role: "img", "aria-label": `${score} of ${target}` },
    Array.from({ length: Math.max(score, target) }, (_, place) => icon("star", place < score && "won")),
  );

export const card = ({ rank, suit, red }) =>
  h("span", { class: ["card", red && "red-suit"], "aria-hidden": "true" }, h("b", {}, rank), plainSuits(suit));

/** Whoever types the last name and leaves the screen means that name too. */
export function sendLastEntry() {
  const typing = document.querySelector(".field.stays input");
  if (typing?.value?.trim()) typing.form.requestSubmit();
}

function button({ key, label, style, selected, device, text, ...looks }) {
  const act = () => {
    if (style === "primary") sendLastEntry();
    return session.act(key);
  };
  const onclick = {
    copy: () => navigator.clipboard.writeText(text).then(act, () => prompt(label, text)),
    open_file: () => pickFile((file) => session.give(key, file)),
  };
  const suit = { "♥": "suit red-suit", "♦": "suit red-suit", "♠": "suit", "♣": "suit" }[label];
  const props = {
    type: "button",
    class: [`as-${style}`, suit],
    disabled: !key && "",
    "aria-pressed": pressed(selected),
  };
  return h(
    "button",
    { key: key || label, "aria-label": label, onclick: onclick[device] ?? act, ...props },
    chip(looks.chip),
    icon(looks.icon),
    style !== "icon" && h("span", {}, plainSuits(label)),
  );
}

const buttons = (all, columns = 0) =>
  all.length > 0 &&
  h("div", { class: ["buttons", columns > 0 && "columns"], vars: { "--columns": columns } }, all.map(button));

function field({ key, hint, send, limit, text, stays }) {
  const onsubmit = async (event) => {
    event.preventDefault();
    const input = event.target.elements[0];
    const sent = input.value;
    if (stays) {
      // The next name may be under way before this one is answered.
      input.value = "";
      input.focus();
      if (!(await session.act(key, sent))) input.value ||= sent;
    } else if (await session.act(key, sent)) {
      input.value = "";
      input.blur();
    }
  };
  const typing = {
    autocomplete: "off",
    autocapitalize: stays ? "words" : "sentences",
    enterkeyhint: stays ? "next" : "send",
  };
  return h(
    "form",
    { key, class: ["field", stays && "stays"], onsubmit },
    h("input", { value: text, placeholder: hint, "aria-label": hint, maxlength: limit, ...typing }),
    h("button", { class: "as-primary" }, send),
  );
}

let sliding = false;

function slider({ key, label, value, most, marks }) {
  // Only the newest position is sent, however fast the finger moves.
  const oninput = async ({ target }) => {
    if (sliding) return;
    sliding = true;
    for (let sent = null; sent !== target.valueAsNumber;) await session.act(key, (sent = target.valueAsNumber));
    sliding = false;
  };
  return box(
    "slider",
    marks.map(([at, colour]) => h("span", { class: ["mark", colour], vars: { "--at": at / most } }, icon("star"))),
    h("input", { type: "range", min: 0, max: most, "data-value": value, "aria-label": label, oninput }),
  );
}

/** A slider that has been touched ignores its attributes. */
export function settleSliders(root) {
  if (!sliding) root.querySelectorAll("[type=range]").forEach((input) => (input.value = input.dataset.value));
}

export function item(part) {
  const picture = part.card ? box("played", card(part.card), chip(part.chip)) : chip(part.chip);
  return tappable(
    part,
    "item",
    picture,
    box("words", line("name", part.title), line("detail", part.detail)),
    part.starred && icon("star", "won"),
    line("figure", part.figure),
    buttons(part.buttons),
  );
}

const notice = ({ title, text, tone, buttons: all }) =>
  h(
    "section",
    { key: `${tone} ${title} ${text}`, class: ["notice", tone], role: "status" },
    title && h("h2", { class: [lengthOf(title)] }, title),
    line("", text),
    buttons(all),
  );

const side = (part, length) =>
  box(
    ["side", part.colour, part.active && "active"],
    chip(part.colour),
    box("words", line(["name", length], part.label), line("detail", part.note)),
    stars(part),
  );

function scores({ sides }) {
  const wordy = lengthOf(sides.map(({ label }) => label).sort((one, other) => other.length - one.length)[0]);
  const crowded = sides.reduce((sum, { label }) => sum + label.length, 0) > CROWDED;
  return box(
    ["scores", wordy && "wordy", crowded && "crowded"],
    sides.map((part) => side(part, wordy)),
  );
}

const toggle = ({ key, label, detail, on }) =>
  h(
    "button",
    {
      key,
      type: "button",
      class: "item",
      role: "switch",
      "aria-label": label,
      "aria-checked": String(on),
      disabled: !key && "",
      onclick: () => session.act(key),
    },
    box("words", line("name", label), line("detail", detail)),
    h("span", { class: "switch" }),
  );

const log = ({ lines }) =>
  h(
    "ol",
    { key: "log", class: "log as-small", "aria-label": "The game so far" },
    lines.map((each) => h("li", { class: `in-${each.tone}` }, chip(each.chip) || icon("flag"), line("", each.text))),
  );

const figures = ({ header, rows }) =>
  h(
    "table",
    { class: "figures" },
    h(
      "tr",
      {},
      header.map((cell) => h("th", {}, cell)),
    ),
    rows.map((row) =>
      h(
        "tr",
        {},
        row.map((cell) => h("td", {}, cell)),
      ),
    ),
  );

function code({ label, modules }) {
  const d = modules.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ""))).join("");
  const size = { width: modules.length, height: modules.length };
  const props = { class: "code", role: "img", "aria-label": label, viewBox: `0 0 ${size.width} ${size.height}` };
  return h("svg", props, h("rect", size), h("path", { d }));
}

function shape({ form, points, ink, size, text }) {
  const [[x, y]] = points;
  if (form === "circle") return h("circle", { cx: x, cy: y, r: size, fill: ink });
  if (form === "text") return h("text", { x, y, fill: ink, "font-size": size }, plainSuits(text));
  if (form === "polygon") return h("polygon", { points: points.join(" "), fill: ink });
  return h("polyline", { points: points.join(" "), fill: "none", stroke: ink, "stroke-width": size });
}

const drawing = (part) =>
  tappable(
    part,
    "drawing",
    h("svg", { viewBox: `0 0 ${part.width} ${part.height}`, "aria-hidden": "true" }, part.shapes.map(shape)),
    line("", part.caption),
  );

export const BLOCKS = {
  Text: ({ text, style, tone }) => line(["text", `as-${style}`, `in-${tone}`], text),
  Buttons: (part) => buttons(part.buttons, part.columns),
  Toggle: toggle,
  Field: field,
  Slider: slider,
  Item: item,
  Notice: notice,
  Scores: scores,
  Log: log,
  Figures: figures,
  Code: code,
  Drawings: ({ drawings }) => box("drawings", drawings.map(drawing)),
};
