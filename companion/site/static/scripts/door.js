// What the page shows while there is no table to show: before Python runs, and when another tab has the game.

const text = document.getElementById("door-text");
let extra = null;

/** Shows a sentence, with a progress bar if `progress` is given (NaN for no measure) or a `button`: [label, action]. */
export function showDoor(sentence, { progress, button } = {}) {
  text.textContent = sentence;
  const tag = button ? "BUTTON" : progress === undefined ? null : "PROGRESS";
  if (extra?.tagName !== tag) {
    extra?.remove();
    extra = tag && text.insertAdjacentElement("afterend", document.createElement(tag));
  }
  if (button) [extra.textContent, extra.onclick] = button;
  else if (Number.isFinite(progress)) extra.value = progress;
  else extra?.removeAttribute("value");
}
