// The capture page: starts and stops the camera, and shows its live view with the running count.

import { capitaliseFirst, sendGet, sendPost, showToast } from "./page.js";

const [RUNNING_POLL_MS, IDLE_POLL_MS] = [120, 1000];
const STAGE_TEXTS = {
  blank: "Nothing is in view.",
  moving: "The slide is moving.",
  blurred: "Out of focus.",
  taken: "Taken. Move to the next field.",
  revisited: "This field was taken before.",
};
const getById = (id) => document.getElementById(id);
const [canvas, form] = [document.querySelector("#live canvas"), getById("start")];
let view = {};
// A browser allows sound only after a click or a key.
let audio;

function playSignal() {
  if (!audio) return;
  const oscillator = new OscillatorNode(audio, { frequency: 880 });
  oscillator.connect(new GainNode(audio, { gain: 0.2 })).connect(audio.destination);
  oscillator.start();
  oscillator.stop(audio.currentTime + 0.5);
}

async function drawPreview({ jpeg, shift }, boxes) {
  const image = await createImageBitmap(new Blob([Uint8Array.from(atob(jpeg), (character) => character.charCodeAt(0))]));
  Object.assign(canvas, { width: image.width, height: image.height }).dataset.boxes = boxes.length;
  const context = canvas.getContext("2d");
  context.drawImage(image, 0, 0);
  image.close();
  Object.assign(context, { font: "600 16px sans-serif", lineWidth: 3, lineJoin: "round" });
  for (const { box, label, is_uncertain: isUncertain } of boxes) {
    const [x, y, width, height] = [(box[0] + shift[0]) * canvas.width, (box[1] + shift[1]) * canvas.height, box[2] * canvas.width, box[3] * canvas.height];
    context.strokeStyle = context.fillStyle = isUncertain ? "#b35900" : "#23408f";
    context.strokeRect(x, y, width, height);
    context.strokeStyle = "#fff";
    for (const method of ["strokeText", "fillText"]) context[method](isUncertain ? `${label}?` : label, x, Math.max(y - 6, 16));
  }
}

function showCount(count) {
  const hasEnough = count.white_cells >= count.min_cells;
  if (hasEnough && getById("enough").hidden && view.is_running) playSignal();
  getById("enough").hidden = !hasEnough;
  getById("held-note").hidden = !count.held_images;
  getById("capture-name").textContent = view.specimen;
  getById("white-cells").textContent = `${count.white_cells} of ${count.min_cells}`;
  getById("uncertain").textContent = count.uncertain;
  getById("empty-fields").textContent = count.empty_fields;
  Object.assign(getById("cell-bar"), { max: count.min_cells, value: count.white_cells });
  Object.assign(getById("review"), { hidden: view.is_running || !count.specimen_id, href: `/specimens/${count.specimen_id}` });
}

function describeIdleState() {
  if (view.is_running) return "Waiting for the camera…";
  if (view.camera) return "Name the specimen and start. Then move the slide, and pause at each field.";
  return "No camera is set up. Name one in the appliance's settings, or run “benchside capture”.";
}

async function showView(newView) {
  view = newView;
  const { preview, count, error, is_running: isRunning } = view;
  const wasFormHidden = form.hidden;
  form.hidden = isRunning || !view.camera;
  if (wasFormHidden && !form.hidden) form.elements.specimen.focus();
  getById("progress").hidden = !count;
  getById("running").hidden = !isRunning;
  Object.assign(getById("capture-error"), { hidden: !error, textContent: error ? `${capitaliseFirst(error)}.` : "" });
  Object.assign(getById("idle"), { hidden: Boolean(preview), textContent: describeIdleState() });
  getById("focus").value = preview?.focus_ratio ?? 0;
  getById("stage").textContent = STAGE_TEXTS[preview?.state] ?? "No picture.";
  if (count) showCount(count);
  if (preview) await drawPreview(preview, view.boxes);
  canvas.hidden = !preview;
}

async function sendAction(action, specimen = view.specimen) {
  showToast("");
  await sendPost(`/capture/view?${new URLSearchParams({ action, specimen })}`).then(showView, (error) => showToast(`${error.message}.`));
}

async function pollView() {
  if (!document.hidden) await sendGet("/capture/view").then((response) => response.json()).then(showView).catch(() => (canvas.hidden = true));
  setTimeout(pollView, view.is_running ? RUNNING_POLL_MS : IDLE_POLL_MS);
}

for (const type of ["click", "keydown"]) document.addEventListener(type, () => (audio ??= new AudioContext()));
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  await sendAction("start", form.elements.specimen.value);
  // The next slide is another patient's.
  if (view.is_running) form.reset();
});
getById("take").addEventListener("click", () => sendAction("take"));
getById("stop").addEventListener("click", () => sendAction("stop"));
document.addEventListener("keydown", (event) => {
  if (event.key !== " " || !view.is_running || event.target.closest("input, button")) return;
  event.preventDefault();
  if (!event.repeat) sendAction("take");
});
pollView();
