// A picture to share: its title, some lines, the sides, the board and a caption.

import { drawBoard } from "./board.js";
import { byId, patch } from "./dom.js";

/** Pixels. */
const WIDTH = 1080;
const MARGIN = 40;
const INNER = WIDTH - 2 * MARGIN;
const STARS = 150;
/** An SVG that is drawn as a picture has no style sheet, so it takes these along. */
const STYLES = [
  "fill",
  "stroke",
  "stroke-width",
  "stroke-linecap",
  "font-family",
  "font-size",
  "font-weight",
  "text-anchor",
  "dominant-baseline",
];

export async function poster({ title, lines, sides, board, caption }, name = "") {
  const probe = byId("app").appendChild(Object.assign(document.createElement("div"), { className: "offstage" }));
  patch(probe, drawBoard(board));
  const themed = (colour, classes = "") => {
    probe.className = `offstage ${classes}`;
    return getComputedStyle(probe).getPropertyValue(colour);
  };
  const canvas = document.createElement("canvas");
  const pen = canvas.getContext("2d");
  const steps = [];
  let y = MARGIN;
  const write = (words, size, fillStyle, { width = INNER, x = WIDTH / 2, textAlign = "center" } = {}) => {
    const font = (pen.font = `bold ${size}px system-ui, sans-serif`);
    for (const line of wrapped(pen, words, width)) {
      const baseline = (y += 1.25 * size) - 0.3 * size;
      steps.push(() => Object.assign(pen, { font, fillStyle, textAlign }).fillText(line, x, baseline, width));
    }
  };

  write(title, 76, themed("--gold"));
  lines.forEach((line) => write(line, 34, themed("--cream")));
  for (const side of sides) {
    const top = (y += 16);
    write("★".repeat(side.score).padEnd(side.target, "☆"), 46, themed("--gold"), {
      x: WIDTH - MARGIN,
      textAlign: "right",
    });
    y = top;
    write(side.label, 46, themed("--bright", side.colour), { width: INNER - STARS, x: MARGIN, textAlign: "left" });
  }
  const [image, top, night] = [await imageOf(probe.firstChild), y + 24, themed("--night")];
  y = top + INNER + 16;
  write(caption, 32, themed("--mist"));
  probe.remove();

  Object.assign(canvas, { width: WIDTH, height: y + MARGIN });
  Object.assign(pen, { fillStyle: night }).fillRect(0, 0, canvas.width, canvas.height);
  steps.forEach((step) => step());
  pen.drawImage(image, MARGIN, top, INNER, INNER);
  return new File([await new Promise((done) => canvas.toBlob(done, "image/png"))], name, { type: "image/png" });
}

function wrapped(pen, words, width) {
  const lines = [];
  for (const word of words.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && pen.measureText(longer).width <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

async function imageOf(svg) {
  for (const node of svg.querySelectorAll("*")) {
    const style = getComputedStyle(node);
    STYLES.forEach((each) => node.setAttribute(each, style.getPropertyValue(each)));
  }
  ["width", "height"].forEach((side) => svg.setAttribute(side, INNER));
  const image = Object.assign(new Image(), {
    src: `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}`,
  });
  await image.decode();
  return image;
}
