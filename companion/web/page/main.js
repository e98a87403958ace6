// Joins the table and shows it. The page holds no rule: the server scores the game and words every ruling.

import { openAiming } from "./aiming.js";
import { buildBoard, drawBoard } from "./board.js";
import { camera, halt } from "./camera.js";
import { openCorrection, openMenu } from "./controls.js";
import { stayAwake, voice } from "./device.js";
import { byId, flash } from "./dom.js";
import { follow, send } from "./link.js";
import { openAsk, openFind } from "./lookups.js";
import { closePanel, panelIsOpen, table, updatePanel } from "./panel.js";
import { drawStatus } from "./status.js";

/** Milliseconds that a Sequence or the win is celebrated. */
const CHEER = 3000;

/** Whether this is the table's page, and not a scoreboard. */
let inCharge = false;

function onJoin(fixtures) {
  table.fixtures = fixtures;
  inCharge = fixtures.role === "table";
  document.body.className = fixtures.role;
  buildBoard(fixtures.spaces, inCharge ? openCorrection : null);
  byId("camera-status").disabled = !inCharge;
  stayAwake();
  if (inCharge) voice.allow();
}

/** `live` is false for the first state after a load or an outage, whose announcements are old news. */
function onState(state, { live }) {
  const before = table.state;
  table.state = state;
  draw();
  if (live) {
    const heard = new Set(before.announcements.map(({ id }) => id));
    state.announcements.filter(({ id }) => !heard.has(id)).forEach(announce);
  }
  if (before) return;
  byId("door").hidden = true;
  byId("table").hidden = false;
  if (inCharge) camera.resume();
}

function draw() {
  drawBoard(table.state);
  drawStatus(table.state, { inCharge });
  updatePanel();
}

function announce({ text, routine, cheer, colour }) {
  if (!routine || voice.everyMove) voice.say(text);
  if (!cheer) return;
  byId("cheer").className = colour;
  flash(byId("cheer"), cheer, CHEER);
}

camera.onChange = draw;
camera.onAccepted = () => table.state.camera.seeing || panelIsOpen() || openAiming({ untilFound: true });
byId("undo").onclick = () => send("undo");
byId("redo").onclick = () => send("redo");
byId("open-find").onclick = openFind;
byId("open-ask").onclick = () => openAsk();
byId("open-menu").onclick = openMenu;
byId("camera-status").onclick = () => openAiming();
byId("close-panel").onclick = closePanel;
addEventListener("keydown", ({ key }) => key === "Escape" && closePanel());
// Scanning the other QR code changes only what follows the "#", which loads nothing by itself.
addEventListener("hashchange", () => location.reload());

follow({ onJoin, onState }).then((reason) => {
  closePanel();
  halt("");
  byId("table").hidden = byId("offline").hidden = true;
  byId("door").hidden = false;
  byId("door-text").textContent = reason;
});
