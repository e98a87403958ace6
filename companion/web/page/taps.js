// Tapping "Undo" twice means two steps. Tapping "Blue" twice doesn't mean the space that comes to lie under the finger.

import { byId } from "./dom.js";

/** Milliseconds within which a second tap on the same spot is part of the first. */
const DOUBLE_TAP = 400;

/** Covers the spot for a moment, and lets a second tap through only to the very same button. */
export function shield({ target, isTrusted, detail, clientX, clientY }) {
  const byFinger = isTrusted && detail > 0;
  if (!byFinger || target.matches("input, .tap-shield")) return;
  const button = target.closest("button");
  const cover = Object.assign(document.createElement("div"), { className: "tap-shield" });
  cover.style.setProperty("--x", `${clientX}px`);
  cover.style.setProperty("--y", `${clientY}px`);
  cover.onclick = (again) => {
    if (document.elementsFromPoint(again.clientX, again.clientY).includes(button)) button.click();
  };
  byId("app").append(cover);
  setTimeout(() => cover.remove(), DOUBLE_TAP);
}
