// The icons that the presenter names, as strokes on a grid of 24 by 24.

import { h } from "./dom.js";

const ring = (x, y, radius) =>
  `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;

const PATHS = {
  again: "M19.5 14.7A8 8 0 1 1 18.1 6.9M19.5 3v5.2h-5.2",
  ask: `${ring(12, 12, 9.8)}M9 9.2a3 3 0 1 1 4.4 3L12 13.4M12 17v.1`,
  back: "m15 5-7 7 7 7",
  board: "M3 3h18v18H3zM9 3v18M15 3v18M3 9h18M3 15h18",
  book: "M12 6.5l-4-2H2.5V18H8l4 2 4-2h5.5V4.5H16l-4 2V20",
  camera: `M2.5 7H7l2-3h6l2 3h4.5v13h-19z${ring(12, 13, 3.6)}`,
  check: "m5 12.5 5 5L19 7",
  clock: `${ring(12, 12, 9.5)}M12 6.5V12l4 2.5`,
  close: "m6 6 12 12M18 6 6 18",
  copy: "M9 9h12v12H9zM5 15H3V3h12v2",
  corners: "M3 9V3h6M15 3h6v6M21 15v6h-6M9 21H3v-6",
  export: "M12 3v12M7 10l5 5 5-5M4 16v4.5h16V16",
  find: `${ring(10.5, 10.5, 6.5)}M15.5 15.5l5 5`,
  flag: "M5 21V4h14l-3 4.5 3 4.5H5",
  folder: "M3 5h6.5l2 3H21v11H3z",
  home: "M2.5 12 12 3.5l9.5 8.5M5.5 10v10h13V10",
  list: "M9 6h12M9 12h12M9 18h12M4 6v.1M4 12v.1M4 18v.1",
  menu: "M4 6h16M4 12h16M4 18h16",
  microphone: "M9 5.5a3 3 0 0 1 6 0V11a3 3 0 0 1-6 0zM5 11a7 7 0 0 0 14 0M12 18v3.5",
  next: "m9 5 7 7-7 7",
  pause: "M8 5v14M16 5v14",
  people: `${ring(9, 8, 3.6)}M2.5 21a6.5 6.5 0 0 1 13 0M17 4.7a3.4 3.4 0 0 1 0 6.6M18 15.3a6 6 0 0 1 4 5.7`,
  phone: "M6 2.5h12v19H6zM11 18h2",
  picture: "M3 4h18v16H3zM3 17l6-6 5 5 3-2.5 4 3.5M16 8.5v.1",
  play: "M7 4l13 8-13 8z",
  plus: "M12 5v14M5 12h14",
  redo: "m15 4 5 5-5 5M20 9H9.5a5.5 5.5 0 0 0 0 11H14",
  scoreboard: "M7 3h10v6a5 5 0 0 1-10 0zM7 5H3v2a4 4 0 0 0 4 4M17 5h4v2a4 4 0 0 1-4 4M12 14v7M8 21h8",
  settings: `M3 6h18M3 12h18M3 18h18${ring(15, 6, 1.5)}${ring(8, 12, 1.5)}${ring(14, 18, 1.5)}`,
  shuffle: "M3 7h4l9 10h5M3 17h4l9-10h5M18 4l3 3-3 3M18 14l3 3-3 3",
  skip: "M5 5l11 7-11 7zM19 5v14",
  star: "M12 1.6l2.8 7.1 7.7.5-5.9 4.9 1.9 7.4-6.5-4.1-6.5 4.1 1.9-7.4-5.9-4.9 7.7-.5z",
  teach: "M12 4l10 5-10 5L2 9zM6 11.5V17l6 3 6-3v-5.5",
  touch: `${ring(12, 12, 9.5)}${ring(12, 12, 5)}M12 12v.1`,
  undo: "M9 4 4 9l5 5M4 9h10.5a5.5 5.5 0 0 1 0 11H10",
};

export const icon = (name, classes = []) =>
  name in PATHS &&
  h("svg", { class: ["icon", classes], viewBox: "0 0 24 24", "aria-hidden": "true" }, h("path", { d: PATHS[name] }));
