// The one panel beside or below the board, and what all panels know of the table.

import { light } from "./board.js";
import { byId, fill } from "./dom.js";

/** `fixtures` is the server's answer to api/table, and `state` its newest to api/state. */
export const table = { fixtures: null, state: null };

let shown = null;

/** `onState` is called now and at each change of the table. `onClose` is called however the panel goes. */
export function openPanel(title, content, { onState, onClose } = {}) {
  closePanel();
  shown = { onState, onClose };
  byId("panel-title").textContent = title;
  fill(byId("panel-body"), content);
  show(true);
  byId("panel-body").scrollTop = 0;
  byId("panel-title").focus();
  updatePanel();
}

export function closePanel() {
  shown?.onClose?.();
  shown = null;
  light([]);
  fill(byId("panel-body"));
  show(false);
}

export const updatePanel = () => shown?.onState?.(table.state);
export const panelIsOpen = () => shown !== null;

function show(open) {
  byId("panel").hidden = !open;
  byId("table").classList.toggle("with-panel", open);
}
