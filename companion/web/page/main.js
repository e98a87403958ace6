// Joins the table and shows it. The page holds no rule and no wording: it draws what the presenter describes.

import { learnPrint } from "./board.js";
import { camera, halt } from "./camera.js";
import { perform, toast } from "./cues.js";
import { voice, wakeLock } from "./device.js";
import { byId } from "./dom.js";
import { microphone } from "./microphone.js";
import { drawScreen } from "./screen.js";
import { session } from "./session.js";
import { shield } from "./taps.js";

let joined = false;

session.onJoin = ({ spaces, in_charge: inCharge, front }) => {
  if (joined) return;
  joined = true;
  learnPrint(spaces);
  byId("door").hidden = true;
  byId("screen").hidden = false;
  wakeLock.hold(session.refresh);
  if (!inCharge) return;
  voice.prepare();
  camera.resume(front);
};
session.onScreen = drawScreen;
session.onCue = perform;
session.onAttention = microphone.follow;
microphone.onHeard = session.tell;
session.onFailure = toast;
session.onOverdue = (overdue) => byId("app").classList.toggle("overdue", overdue);
byId("app").addEventListener("click", shield);
// A toast is about the last tap, and would cover the answer to the next.
byId("screen").addEventListener("click", () => (byId("toast").hidden = true), { capture: true });
camera.onChange = session.refresh;
camera.onAccepted = session.aim;

session.follow().then((reason) => {
  halt("");
  microphone.stop();
  byId("screen").hidden = byId("offline").hidden = true;
  byId("door").hidden = false;
  byId("door-text").textContent = reason;
});
