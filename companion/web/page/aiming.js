// The aiming view. Its picture comes from the computer, which has blanked all but the board.

import { camera } from "./camera.js";
import { box, button, byId, refill, text } from "./dom.js";
import { pause, request, send } from "./link.js";
import { closePanel, openPanel, updatePanel } from "./panel.js";

/** Milliseconds between pictures. */
const INTERVAL = 200;
/** Milliseconds for which the grid is shown before a view that opened by itself gives way to the game. */
const LINGER = 3000;
const CORNERS = 4;
const WHERE = "Stand the tablet where it looks down on the whole board. The game's box is a good stand.";

const canvas = byId("picture");
const themed = (colour) => getComputedStyle(canvas).getPropertyValue(colour);

export function openAiming({ untilFound = false } = {}) {
  const body = box("stack");
  const view = { open: true, corners: null };
  let leaving = null;

  const pointOut = (corners) => {
    view.corners = corners;
    updatePanel();
  };
  const onState = ({ camera: { seeing, status, advice } }) => {
    if (seeing) view.corners = null;
    if (untilFound && seeing) {
      leaving ??= setTimeout(closePanel, LINGER);
    } else {
      clearTimeout(leaving);
      leaving = null;
    }
    refill(body, [seeing, status, advice, camera.on, camera.trouble, view.corners?.length], () =>
      view.corners
        ? [
            text(`Tap the middle of each corner space, going round the board: ${view.corners.length} of ${CORNERS}.`),
            button("Cancel", () => pointOut(null)),
          ]
        : [
            text(camera.trouble || status, "answer"),
            ...advice.map((sentence) => text(sentence)),
            !seeing && text(WHERE, "quiet"),
            box(
              "choices",
              camera.on
                ? [button("Switch camera", () => camera.flip()), button("Stop camera", () => camera.stop())]
                : button("Use this camera", () => camera.start(), seeing ? "" : "primary"),
              camera.on && !seeing && button("Tap the corners", () => pointOut([])),
              button("Done", closePanel, seeing ? "primary" : ""),
            ),
          ],
    );
  };
  const onClose = () => {
    clearTimeout(leaving);
    view.open = false;
    canvas.hidden = true;
    drawBlank();
  };
  openPanel("Aim the camera", body, { onState, onClose });

  canvas.onclick = (tap) => {
    const point = view.corners && pointAt(tap);
    if (!point) return;
    const points = [...view.corners, point];
    pointOut(points.length < CORNERS ? points : null);
    if (points.length === CORNERS) send("corners", { points });
  };
  canvas.hidden = false;
  showPictures(view);
}

async function showPictures(view) {
  while (view.open) {
    const next = pause(INTERVAL);
    const picture = document.hidden ? null : await fetchPicture().catch(() => null);
    if (view.open) draw(picture, view.corners ?? []);
    picture?.close();
    await next;
  }
}

async function fetchPicture() {
  const jpeg = await request("picture");
  return jpeg && createImageBitmap(jpeg);
}

function drawBlank() {
  const pen = Object.assign(canvas, { width: 960, height: 540 }).getContext("2d");
  Object.assign(pen, { fillStyle: themed("--mist"), font: "44px system-ui", textAlign: "center" });
  pen.fillText("No picture from a browser", canvas.width / 2, canvas.height / 2);
}

function draw(picture, corners) {
  if (!picture) return drawBlank();
  const pen = Object.assign(canvas, { width: picture.width, height: picture.height }).getContext("2d");
  pen.drawImage(picture, 0, 0);
  Object.assign(pen, { strokeStyle: themed("--gold"), lineWidth: 6 });
  for (const [x, y] of corners) {
    pen.beginPath();
    pen.arc(x * canvas.width, y * canvas.height, 18, 0, 2 * Math.PI);
    pen.stroke();
  }
}

/** Where a tap falls in the picture, as shares of its width and height, or null on the bars beside it. */
function pointAt(tap) {
  const { clientWidth, clientHeight, width, height } = canvas;
  const scale = Math.min(clientWidth / width, clientHeight / height);
  const x = 0.5 + (tap.offsetX - clientWidth / 2) / (width * scale);
  const y = 0.5 + (tap.offsetY - clientHeight / 2) / (height * scale);
  return [x, y].every((share) => share >= 0 && share <= 1) ? [x, y] : null;
}
