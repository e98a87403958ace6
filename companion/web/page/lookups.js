// Rules questions, the rulebook and card look-ups. A private answer is never spoken, and clears itself.

import { light, suitSymbol } from "./board.js";
import { voice } from "./device.js";
import { box, button, byId, element, fill, refill, text } from "./dom.js";
import { send } from "./link.js";
import { openPanel, table } from "./panel.js";

/** Milliseconds after which half a choice of card is forgotten. */
const HALF_CHOSEN = 8000;

/** Where answers appear. `onClear` is called when one has cleared itself. */
function answerBox(onClear) {
  const node = box("stack");
  node.setAttribute("aria-live", "polite");
  let timer = null;
  let asked = 0;
  const drop = () => {
    asked++;
    clearTimeout(timer);
    fill(node);
    light([]);
  };
  const clearIn = (milliseconds) => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      drop();
      onClear();
    }, milliseconds);
  };
  /** Gives the answer, or null if it failed or was overtaken. */
  const show = async (route, message) => {
    const own = ++asked;
    const answer = await send(route, message);
    if (!answer || own !== asked) return null;
    drop();
    // A screen reader is a voice too.
    node.setAttribute("aria-live", answer.private ? "off" : "polite");
    fill(node, text(answer.answer, "answer"));
    light(answer.spaces);
    byId("panel-body").scrollTop = 0;
    if (answer.private) clearIn(1000 * answer.clear_after);
    else voice.say(answer.answer);
    return answer;
  };
  return { node, show, drop, clearIn };
}

const questionButtons = (questions) => questions.map((each) => button(each, () => openAsk(each), "wordy"));

export function openAsk(firstQuestion) {
  // No autocomplete or spelling check: the browser would keep the question, or send it away.
  const field = element("input", { id: "question", autocomplete: "off", spellcheck: false, enterKeyHint: "send" });
  field.placeholder = "Ask in your own words";
  field.setAttribute("aria-label", "Your question");
  const offers = box("stack");
  const offer = (questions) => refill(offers, questions, () => questionButtons(questions));
  const answers = answerBox(() => offer(table.state.suggestions));

  const ask = async (question) => {
    field.value = "";
    field.blur();
    const answer = await answers.show("ask", { question });
    if (!answer) return;
    if (!answer.private) answers.node.prepend(text(question, "quiet asked"));
    offer(answer.follow_ups.length ? answer.follow_ups : table.state.suggestions);
  };
  const onsubmit = (event) => {
    event.preventDefault();
    ask(field.value);
  };
  const form = element(
    "form",
    { className: "row", onsubmit },
    field,
    element("button", { className: "primary" }, "Ask"),
  );
  offer(table.state.suggestions);
  openPanel("Rules", [form, answers.node, offers, button("Browse the rulebook", openRulebook)], {
    onClose: answers.drop,
  });
  if (firstQuestion) ask(firstQuestion);
}

function openRulebook() {
  openPanel(
    "Rulebook",
    table.fixtures.rules.map(({ title }) => button(title, () => openRule(title), "wordy")),
  );
}

export function openRule(title) {
  const rule = table.fixtures.rules.find((each) => each.title === title);
  openPanel(title, [text(rule.text, "answer"), ...questionButtons(rule.questions), button("All rules", openRulebook)]);
}

export function openFind() {
  const { ranks, suits } = table.fixtures;
  const keys = box("keys");
  const answers = answerBox(offerSuits);

  function offerSuits() {
    fill(keys, suits.map(suitKey));
  }

  function suitKey(suit) {
    const key = button(suitSymbol(suit.symbol), () => offerRanks(suit), suit.red ? "suit red-suit" : "suit");
    key.setAttribute("aria-label", suit.name);
    return key;
  }

  // The chosen suit is not shown, since it would tell those nearby half the card.
  function offerRanks(suit) {
    answers.drop();
    answers.clearIn(HALF_CHOSEN);
    const find = (rank) => {
      answers.show("find", { card: rank + suit.code });
      offerSuits();
    };
    fill(
      keys,
      ranks.map((rank) => button(rank, () => find(rank))),
    );
  }

  offerSuits();
  const promise = text(
    "Tap a suit, then a rank. The answer is silent, is sent nowhere else and clears itself.",
    "quiet",
  );
  openPanel("Find a card", [answers.node, keys, promise], { onClose: answers.drop });
}
