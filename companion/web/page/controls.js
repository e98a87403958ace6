// The panels that change the game, which only the table's page has.

import { openAiming } from "./aiming.js";
import { light } from "./board.js";
import { canStayAwake, remember, voice } from "./device.js";
import { box, button, chip, element, fill, refill, text, toggle } from "./dom.js";
import { request, send } from "./link.js";
import { closePanel, openPanel, table } from "./panel.js";

const capital = (words) => words[0].toUpperCase() + words.slice(1);

/** A tap that sends, and closes the panel unless the table refuses. */
const sending = (route, message) => async () => (await send(route, message)) && closePanel();

export function openCorrection({ code, name, rank }) {
  const choices = box("choices");
  const choice = (label, colour, now) => toggle(label, colour === now, sending("correct", { space: code, colour }));
  const onState = ({ chips, playable }) => {
    const now = chips[code] ?? null;
    refill(choices, [now, playable], () => [
      ...(rank ? playable : []).map((colour) => choice([chip(colour), capital(colour)], colour, now)),
      choice("No chip", null, now),
    ]);
  };
  openPanel(capital(name), [text("What is really on this space?"), choices], { onState });
  light([code]);
}

export function openPick() {
  const body = box("stack");
  const choose = (chosen) => {
    light(chosen?.spaces ?? []);
    const confirm = button("Count these five", sending("pick", { spaces: chosen?.spaces }), "primary");
    confirm.disabled = !chosen;
    const fives = table.state.fives;
    fill(
      body,
      fives.map((five) => toggle(five.label, five.label === chosen?.label, () => choose(five), "wordy")),
      confirm,
    );
  };
  openPanel("Which five count?", body);
  choose(null);
}

export function openMenu() {
  const switches = box("choices");
  const drawSwitches = () => {
    const flip = (change) => () => {
      change();
      drawSwitches();
    };
    fill(
      switches,
      toggle(
        voice.on ? "Voice on" : "Voice off",
        voice.on,
        flip(() => voice.switchOn(!voice.on)),
      ),
      toggle(
        "Say every move",
        voice.everyMove,
        flip(() => (voice.everyMove = remember("every-move", !voice.everyMove))),
      ),
    );
  };
  drawSwitches();
  openPanel("More", [
    box(
      "choices",
      button("Camera", () => openAiming()),
      button("Invite phones", openInvitation),
      button("Players", openPlayers),
      button("Skip a turn", sending("skip")),
      button("New game", openNewGame),
      table.state.fives.length > 0 && button("Pick five", openPick),
    ),
    switches,
    !canStayAwake &&
      text("This browser can't keep the screen on. Turn off auto-lock in the device's settings.", "quiet"),
  ]);
}

function openNewGame() {
  openPanel("New game", [
    text("This game is kept in the history on the computer."),
    button("Start on a clear board", sending("rematch"), "primary"),
    button("Start from the board as it lies", sending("new-game")),
  ]);
}

function openPlayers() {
  const { setups, longest_name: maxLength } = table.fixtures;
  const { players, sides } = table.state;
  const names = players.map((player) => player.name);
  const seats = box("stack");
  const menu = element(
    "select",
    {},
    setups.map((setup) => element("option", {}, setup.label)),
  );
  menu.setAttribute("aria-label", "Players and teams");
  const current = setups.findIndex((setup) => setup.players === players.length && setup.sides === sides.length);
  menu.selectedIndex = current;

  const seat = (colour, index) => {
    const field = element("input", { value: names[index] ?? "", maxLength, placeholder: `Seat ${index + 1}` });
    field.setAttribute("aria-label", `Name in seat ${index + 1}`);
    field.oninput = () => (names[index] = field.value);
    return box("row", chip(colour), field);
  };
  menu.onchange = () => {
    const setup = setups[menu.selectedIndex];
    const seating = menu.selectedIndex === current ? players.map((player) => player.colour) : setup.seating;
    fill(seats, text(`${setup.text} Names are optional, and go clockwise.`, "quiet"), seating.map(seat));
  };
  const save = () => {
    const setup = setups[menu.selectedIndex];
    const seated = setup.seating.map((_, index) => names[index] ?? "");
    return sending("players", { players: setup.players, sides: setup.sides, names: seated })();
  };
  menu.onchange();
  openPanel("Players", [menu, seats, button("Save", save, "primary")]);
}

async function openInvitation() {
  const code = element("canvas", { className: "qr" });
  code.setAttribute("aria-label", "The scoreboard's QR code");
  const words = text("Scan this on the same Wi-Fi for a scoreboard with private look-ups. It can't change the game.");
  openPanel("Invite phones", box("invitation", code, words));
  const invitation = await request("invitation").catch(() => null);
  if (!invitation) return fill(words, "The computer didn't answer. Try again.");
  const pen = Object.assign(code, { width: invitation.qr.length, height: invitation.qr.length }).getContext("2d");
  invitation.qr.forEach((row, y) =>
    row.forEach((dark, x) => Object.assign(pen, { fillStyle: dark ? "black" : "white" }).fillRect(x, y, 1, 1)),
  );
}
