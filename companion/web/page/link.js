// Requests to the computer. The secret comes from after the address's "#" and leaves only in a header.

import { byId, flash } from "./dom.js";

/** Milliseconds after which a request counts as lost. The server answers a wait within ten seconds. */
const TIMEOUT = 15000;
const RETRY = 1000;

export class Refusal extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

export const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

/** Gives the answer as JSON, as a Blob if it is a picture, or as null if it is empty. */
export async function request(route, { headers, stopper = new AbortController(), timeout = TIMEOUT, ...options } = {}) {
  const timer = setTimeout(() => stopper.abort(), timeout);
  try {
    const response = await fetch(`api/${route}`, {
      headers: { Authorization: `Bearer ${location.hash.slice(1)}`, ...headers },
      signal: stopper.signal,
      ...options,
    });
    if (!response.ok) throw new Refusal(response.status, (await response.json()).error);
    if (response.status === 204) return null;
    return await (response.headers.get("Content-Type") === "image/jpeg" ? response.blob() : response.json());
  } finally {
    clearTimeout(timer);
  }
}

/** Sends what a player did, or shows why that failed and gives null. It is never resent: two undos are not one. */
export async function send(route, message = {}) {
  try {
    const headers = { "Content-Type": "application/json" };
    return await request(route, { method: "POST", headers, body: JSON.stringify(message) });
  } catch (error) {
    flash(byId("toast"), error instanceof Refusal ? error.message : "That didn't reach the computer.", 4000);
    return null;
  }
}

/** Follows the table through any outage, until the secret is refused. Gives the reason for that. */
export async function follow({ onJoin, onState }) {
  let joined = false;
  let version = null;
  let stopper = new AbortController();
  // A request that slept with the tablet may never be answered.
  const startOver = () => stopper.abort("woken");
  addEventListener("online", startOver);
  document.addEventListener("visibilitychange", () => document.hidden || startOver());

  for (;;) {
    stopper = new AbortController();
    try {
      if (!joined) onJoin(await request("table", { stopper }));
      joined = true;
      const state = await request(version ? `state?after=${version}` : "state", { stopper });
      byId("offline").hidden = true;
      if (state.version !== version) onState(state, { live: version !== null });
      version = state.version;
    } catch (error) {
      if (error.status === 401) return error.message;
      version = null;
      if (stopper.signal.reason === "woken") continue;
      console.warn(error);
      byId("offline").hidden = false;
      await pause(RETRY);
    }
  }
}
