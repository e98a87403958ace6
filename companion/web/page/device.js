// What the tablet itself offers: remembered choices, a voice, a screen that stays on, and files.

import { byId } from "./dom.js";

/** Milliseconds for which a saved file's address stays good. Safari reads it only after asking the player. */
const DOWNLOAD_TIME = 60000;

/** An app on an iPad's or an iPhone's Home Screen. */
const ON_HOME_SCREEN = navigator.standalone === true;
/** Before 18.4, which also brought `Iterator`, a wake lock is granted there and does nothing (WebKit 254545). */
const locks = ON_HOME_SCREEN && !window.Iterator ? null : navigator.wakeLock;

/** An iPad calls itself a Mac, but no Mac has a touch screen. */
export const IS_IPAD = /^(Mac|iPad)/.test(navigator.platform) && navigator.maxTouchPoints > 1;

/** What a developer needs to know of this browser. */
export const BROWSER = [navigator.userAgent, IS_IPAD && "on an iPad", ON_HOME_SCREEN && "from the Home Screen"]
  .filter(Boolean)
  .join(", ");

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

/** WebKit sends a click only where an element under the finger listens for one. `window` and `body` don't count. */
const onTap = (listener, options) => byId("app").addEventListener("click", listener, options);

let audio = null;

const englishVoices = () => window.speechSynthesis?.getVoices().filter((each) => each.lang.startsWith("en")) ?? [];

export const voice = {
  get available() {
    return englishVoices().some((each) => each.localService);
  },

  /** Safari makes a sound only after it has been told to during a tap. That is done muted or not, to be ready. */
  prepare() {
    onTap(
      () => {
        window.speechSynthesis?.speak(new SpeechSynthesisUtterance(""));
        sounds()?.resume();
      },
      { once: true },
    );
  },

  say(words) {
    if (!window.speechSynthesis) return;
    const utterance = new SpeechSynthesisUtterance(words);
    utterance.lang = "en";
    // Some voices send their text to the internet.
    const english = englishVoices();
    if (english.some((each) => !each.localService)) {
      const local = english.filter((each) => each.localService);
      if (!local.length) return;
      utterance.voice = local.find((each) => each.default) ?? local[0];
    }
    speechSynthesis.speak(utterance);
  },

  hush: () => window.speechSynthesis?.cancel(),

  chime({ hertz, seconds, volume: loudness }) {
    // A note given to a context that is still locked would sound at the next tap, long after its cause.
    if (sounds()?.state !== "running") return;
    hertz.forEach((frequency, place) => {
      const [note, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
      const start = audio.currentTime + place * seconds;
      volume.gain.setValueAtTime(loudness, start).exponentialRampToValueAtTime(0.001, start + 2 * seconds);
      note.connect(volume).connect(audio.destination);
      note.start(start);
      note.stop(start + 2 * seconds);
    });
  },
};

const sounds = () => (audio ??= window.AudioContext ? new AudioContext() : null);

export const wakeLock = {
  /** "", "refused", or "untapped" while a tap is still needed, for the lock or for the voice. */
  trouble: "",

  /** The lock ends whenever the page is hidden, and Safari grants it only during a tap. */
  hold(onChange) {
    let lock = null;
    let everTapped = false;
    const request = async (tapped) => {
      everTapped ||= tapped;
      if (document.hidden) return;
      if (!lock || lock.released) lock = await locks?.request("screen").catch(() => null);
      const needsTap = !everTapped || (!lock && !tapped && locks);
      const trouble = needsTap ? "untapped" : lock ? "" : "refused";
      if (trouble === this.trouble) return;
      this.trouble = trouble;
      onChange();
    };
    document.addEventListener("visibilitychange", () => request(false));
    onTap(() => request(true));
    request(false);
  },
};

/**
 * Offers a file to the system's share sheet if `share` and there is one, and else downloads it. From the Home Screen a
 * download saves nothing (WebKit 275288), so there it is the share sheet or an error. The sheet needs a recent tap.
 */
export async function save(file, { share = false } = {}) {
  if (ON_HOME_SCREEN || (share && navigator.canShare?.({ files: [file] }))) {
    try {
      return await navigator.share({ files: [file] });
    } catch (error) {
      if (error.name === "AbortError") return;
      if (ON_HOME_SCREEN) throw error;
    }
  }
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_TIME);
}

/** Calls `then` with the content, in base64, of the file that the player picks. It must be called during a tap. */
export function pickFile(then) {
  const input = byId("file");
  input.value = "";
  input.onchange = () => {
    const reader = new FileReader();
    reader.onload = () => then(reader.result.split("base64,")[1] ?? "");
    if (input.files[0]) reader.readAsDataURL(input.files[0]);
  };
  input.click();
}
