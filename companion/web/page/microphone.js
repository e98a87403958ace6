// Keeps the microphone open for as long as the presenter wants it, and passes its sound to whatever listens.

import { pause, randomName } from "./dom.js";
import * as link from "./link.js";

const RATE = 16000;
/** Blocks in one message, and those that may wait for a listener that is behind: two seconds, and fifteen. */
const MOST_SENT = 20;
const MOST_WAITING = 150;
/** Times that it may fall so far behind before the players are told. A busy moment only loses that sound. */
const MOST_OVERRUNS = 3;
/** Milliseconds without a sample after which the microphone counts as lost. */
const DEAD = 10000;
/** The listener tells a speaker from the others by loudness, which the browser's own filters would even out. */
const RAW = { channelCount: 1, echoCancellation: false, noiseSuppression: false, autoGainControl: false };

const TROUBLE = {
  NotAllowedError: "The browser may not use the microphone. Allow it in this site's settings, or type the question.",
  NotFoundError: "This device has no microphone. You can still type a question.",
};
const UNUSABLE = "The microphone can't be used. Close any other app that uses it, or type the question.";
const TOO_SLOW = "Listening can't keep up on this device just now. You can still type a question.";

const device = randomName();
/** The names and the invitation, or null while the microphone is to be off. */
let wanted = null;
let run = null;
let opened = null;

export const microphone = {
  /** Called with a list of [kind, words, invitation]. */
  onHeard(heard) {},

  /** A new `run` of the presenter knows nothing of a microphone that was opened for the last. */
  follow(attention, itsRun) {
    if (itsRun !== run) close();
    [wanted, run] = [attention, itsRun];
    keepUp();
  },
  stop: () => microphone.follow(null, run),
};

function close() {
  opened?.abort();
  opened = null;
}

function keepUp() {
  if (!wanted || document.hidden) return close();
  if (opened) return;
  const { signal } = (opened = new AbortController());
  listen(signal).catch(async (error) => {
    console.warn(error);
    const sentence = error.status || error.cause ? error.message : (TROUBLE[error.name] ?? UNUSABLE);
    if (!signal.aborted) await microphone.onHeard([["failed", sentence, 0]]);
    // The presenter never got the news, so the next update tries again.
    if (!signal.aborted) close();
  });
}

document.addEventListener("visibilitychange", keepUp);

async function listen(signal) {
  const media = await navigator.mediaDevices.getUserMedia({ audio: RAW });
  const release = () => media.getTracks().forEach((track) => track.stop());
  if (signal.aborted) return release();
  signal.addEventListener("abort", release);
  const context = new AudioContext({ sampleRate: RATE });
  signal.addEventListener("abort", () => context.close());
  await context.audioWorklet.addModule(new URL("sound-tap.js", import.meta.url));
  const tap = new AudioWorkletNode(context, "sound-tap", { channelCount: 1, channelCountMode: "explicit" });
  // Safari runs only what leads to the speakers. The tap itself gives them silence.
  context.createMediaStreamSource(media).connect(tap).connect(context.destination);
  context.resume();

  const waiting = [];
  let wake;
  tap.port.onmessage = ({ data }) => {
    waiting.push({ bytes: new Uint8Array(data.buffer), speaking: Boolean(window.speechSynthesis?.speaking) });
    wake?.(true);
  };
  for (let stream = randomName(), last = "", overruns = 0; !signal.aborted; ) {
    const alive = waiting.length || (await Promise.race([new Promise((done) => (wake = done)), pause(DEAD)]));
    if (signal.aborted) return;
    if (!alive || !media.active) throw new Error("No sound comes.");
    if (waiting.length > MOST_WAITING) {
      if (++overruns === MOST_OVERRUNS) throw new Error(TOO_SLOW, { cause: "backlog" });
      waiting.splice(0, MOST_WAITING);
      stream = randomName();
    }
    const { speaking } = waiting[0];
    const other = waiting.findIndex((block, at) => block.speaking !== speaking || at === MOST_SENT);
    const blocks = waiting.splice(0, other < 0 ? waiting.length : other);
    const sound = btoa(blocks.map(({ bytes }) => String.fromCharCode(...bytes)).join(""));
    const heard = await link.hear({ device, stream, sound, speaking, names: wanted[0], invitation: wanted[1] });
    // What follows a gap is no part of what came before it.
    if (!heard) [stream, waiting.length] = [randomName(), 0];
    else if (heard.length && !signal.aborted && !(heard[0][0] === "fetching" && last === `${heard}`))
      microphone.onHeard(heard);
    last = `${heard}`;
  }
}
