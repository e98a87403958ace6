// What the tablet itself offers: remembered choices, a voice, and a screen that stays on.

/** Gives a stored choice, or `otherwise`. Storage throws where the browser blocks it. */
export function recall(name, otherwise, storage = "localStorage") {
  try {
    return JSON.parse(window[storage].getItem(name)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function remember(name, value, storage = "localStorage") {
  try {
    window[storage].setItem(name, JSON.stringify(value));
  } catch {
    // The choice then lasts until the page is reloaded.
  }
  return value;
}

export const voice = {
  allowed: false,
  on: recall("voice", true),
  everyMove: recall("every-move", false),

  /** Safari speaks only after it has once been told to during a tap. */
  allow() {
    this.allowed = true;
    addEventListener("click", () => this.say(""), { once: true });
  },

  say(words) {
    if (!this.allowed || !this.on || !window.speechSynthesis) return;
    const utterance = new SpeechSynthesisUtterance(words);
    utterance.lang = "en";
    // Some voices send their text to the internet.
    const english = speechSynthesis.getVoices().filter((each) => each.lang.startsWith("en"));
    if (english.some((each) => !each.localService)) {
      const local = english.filter((each) => each.localService);
      if (!local.length) return;
      utterance.voice = local.find((each) => each.default) ?? local[0];
    }
    speechSynthesis.speak(utterance);
  },

  switchOn(on) {
    this.on = remember("voice", on);
    if (!on) window.speechSynthesis?.cancel();
  },
};

export const canStayAwake = "wakeLock" in navigator;

/** The lock ends whenever the page is hidden, and Safari grants it only during a tap. */
export function stayAwake() {
  let lock = null;
  const hold = async () => {
    if (!canStayAwake || document.hidden || (lock && !lock.released)) return;
    lock = await navigator.wakeLock.request("screen").catch(() => null);
  };
  document.addEventListener("visibilitychange", hold);
  addEventListener("click", hold);
  hold();
}
