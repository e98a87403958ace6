// The score, whose turn it is, and whatever needs the players' attention.

import { camera } from "./camera.js";
import { openPick } from "./controls.js";
import { box, button, byId, chip, element, refill, text } from "./dom.js";
import { send } from "./link.js";
import { openRule } from "./lookups.js";

export function drawStatus(state, { inCharge }) {
  const { sides, target, turn, winner } = state;
  byId("sides").classList.toggle("three", sides.length > 2);
  refill(byId("sides"), [sides, target, turn, winner], () => sides.map((side) => scoreCard(side, state)));
  byId("headline").className = winner ?? turn ?? "";
  refill(byId("headline"), state.headline, () => state.headline);
  refill(byId("last-move"), state.detail, () => state.detail);
  byId("status").classList.toggle("warned", state.warnings.length > 0);
  byId("undo").disabled = !state.can_undo;
  byId("redo").disabled = !state.can_redo;

  const { seeing, status, advice } = state.camera;
  const light = byId("camera-status");
  light.classList.toggle("seeing", seeing);
  refill(light, [status, advice, camera.trouble], () => camera.trouble || (inCharge && advice[0]) || status);

  const shown = [
    state.warnings,
    state.notes,
    state.unsure.length > 0,
    state.fives.length > 0,
    state.can_take_back,
    winner,
  ];
  refill(byId("notices"), shown, () => notices(state, inCharge));
}

function scoreCard({ colour, label, score, note }, { target, turn, winner }) {
  const card = box(
    `side ${colour}`,
    chip(colour),
    box("who", text(label, "name"), note && text(note, "note")),
    element("p", { className: "score" }, element("b", {}, score), element("small", {}, ` / ${target}`)),
  );
  card.classList.toggle("to-move", colour === turn);
  card.classList.toggle("won", colour === winner);
  return card;
}

function notices(state, inCharge) {
  const notice = (className, words, ...buttons) => box(`notice ${className}`, text(words), box("buttons", buttons));
  const dismiss = (words) => inCharge && button("Dismiss", () => send("dismiss", { text: words }));
  const warnings = [...state.warnings]
    .reverse()
    .map(({ text: words, rule }) =>
      notice("warning", words, rule && button("The rule", () => openRule(rule)), dismiss(words)),
    );
  if (!inCharge) return warnings;
  return [
    ...warnings,
    state.winner &&
      notice(
        "",
        "Clear the board to play again.",
        button("Rematch", () => send("rematch"), "primary"),
      ),
    state.unsure.length > 0 &&
      notice("", "The camera is unsure of the spaces marked “?”. Tap one to say what is there."),
    state.can_take_back &&
      notice(
        "",
        "That was scored as a one-eyed Jack.",
        button("It was a take-back", () => send("take-back")),
      ),
    !state.winner && state.fives.length > 0 && notice("", "More than five are in line.", button("Pick five", openPick)),
    ...state.notes.map((words) => notice("", words, dismiss(words))),
  ];
}
