// Lays out a screen, and lets the browser's Back close it.

import { BLOCKS, lengthOf, sendLastEntry, settleSliders } from "./blocks.js";
import { byId, fitWords, h, patch } from "./dom.js";
import { icon } from "./icons.js";
import { session } from "./session.js";
import { showPictures, STAGES } from "./stages.js";

const root = byId("screen");
const chosen = () => root.querySelector("#body .item[aria-pressed]");
const showChosen = () => chosen()?.scrollIntoView({ block: "nearest" });
let shown = null;

function goBack() {
  sendLastEntry();
  return session.back();
}

export function drawScreen(screen, serial) {
  const { name, title, stage, layout } = screen;
  const part = (id) =>
    screen[id].length > 0 &&
    h(
      "div",
      { key: `${id} ${name}`, id },
      screen[id].map((block) => BLOCKS[block.kind](block)),
    );
  const back = { type: "button", class: "as-icon", "aria-label": "Back", onclick: goBack };
  const [chosenBefore, topBefore] = [chosen(), JSON.stringify(shown?.body[0])];

  root.className = stage ? `${layout} with-${stage.kind.toLowerCase()}` : "bare";
  root.classList.toggle("with-taps", stage?.kind === "Board" && Boolean(stage.key));
  Object.assign(root.dataset, { name, serial });
  patch(
    root,
    title && h("header", {}, h("button", back, icon("back")), h("h1", { class: [lengthOf(title)] }, title)),
    part("head"),
    stage && h("div", { key: "stage", id: "stage" }, STAGES[stage.kind](stage)),
    part("body"),
    part("foot"),
  );
  shown = screen;
  settleSliders(root);
  fit();
  // What has just been asked for, or has just gone wrong, stands first, and must not be scrolled out of sight.
  if (!chosen() && JSON.stringify(screen.body[0]) !== topBefore && screen.body[0]?.kind !== "Buttons")
    byId("body")?.scrollTo(0, 0);
  if (chosen() !== chosenBefore) showChosen();
  showPictures();
  guardHistory();
}

/** The stage leaves the body room for all but its small print. */
function fit() {
  const edges = [...root.querySelectorAll("#body > :not(.as-small)")].map((block) => block.getBoundingClientRect());
  root.style.setProperty("--needed", `${edges.length && edges.at(-1).bottom - edges[0].top}px`);
  fitWords(byId("app"));
}

/** While a screen can be closed, the browser's history has one entry more, which its Back uses up. */
let guard = "none";

function guardHistory() {
  if (shown.title && guard === "none") {
    guard = "set";
    history.pushState(null, "");
  } else if (!shown.title && guard === "set") {
    guard = "lifting";
    history.back();
  }
}

addEventListener("popstate", async () => {
  const byThePlayer = guard === "set";
  guard = "lifting";
  if (byThePlayer) await goBack();
  guard = "none";
  if (shown) guardHistory();
});
addEventListener("keydown", ({ key }) => key === "Escape" && goBack());
addEventListener("resize", () => {
  fit();
  showChosen();
});
