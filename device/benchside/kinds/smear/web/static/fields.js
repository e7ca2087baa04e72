// A specimen's images: adds missed cells, checks fields that have none, and moves images to another specimen.

import { initialiseDialogs, openDialog } from "./dialogs.js";
import { sendGet, sendPost, showToast } from "./page.js";

const CROP_UM = 30;
const getById = (id) => document.getElementById(id);
const { specimen: specimenId, revision } = getById("images").dataset;
const checkboxes = [...document.querySelectorAll("[data-image]")];
// The point that the add-cell dialog shows, as the keys of its command.
let clickedPoint;
let lastCheckbox;

async function submitCommand(command) {
  const reply = await sendPost(`/specimens/${specimenId}/orders?since=${revision}`, command);
  if (!reply.opened) location.reload();
  return reply;
}

function buildCommand(kind, values) {
  if (kind === "move") return { type: kind, ...values, images: checkboxes.filter((box) => box.checked).map((box) => Number(box.dataset.image)) };
  const { splitCell, ...point } = clickedPoint;
  return { type: kind, seen: Number(revision), ...point, label: values.label, split: splitCell && { cell: splitCell, label: values.split_label } };
}

// Draws the surroundings of the pixel (`x`, `y`) of the field in `section`, and marks that pixel.
function drawCrop(canvas, section, x, y) {
  const [image, context] = [section.querySelector("img"), canvas.getContext("2d")];
  const reduction = image.naturalWidth / section.dataset.width;
  const side = (CROP_UM / section.dataset.scale) * reduction;
  context.reset();
  if (reduction) context.drawImage(image, x * reduction - side / 2, y * reduction - side / 2, side, side, 0, 0, canvas.width, canvas.height);
  Object.assign(context, { strokeStyle: "#ffe600", lineWidth: 2 });
  context.arc(canvas.width / 2, canvas.height / 2, canvas.width / 3.4, 0, 2 * Math.PI);
  context.stroke();
}

async function showSuggestion(point, select) {
  getById("suggestion").textContent = "Asking the model…";
  const { label } = await sendGet(`/fields/${point.image}/suggestion?x=${point.x}&y=${point.y}`).then((response) => response.json(), () => ({}));
  if (point !== clickedPoint) return;
  const option = label && [...select.options].find((candidate) => candidate.value === label);
  getById("suggestion").textContent = option ? `The model suggests: ${option.text}.` : "The model has no suggestion.";
  if (!option) return;
  point.suggestion = label;
  select.value ||= label;
}

function askToAddCell(event, section) {
  event.preventDefault();
  const svg = section.querySelector("svg");
  const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
  const [x, y] = [point.x, point.y].map((value) => Math.max(0, Math.floor(value)));
  const box = event.target.matches("rect") ? event.target.closest("[data-cell]:not(.excluded, .repeat)") : null;
  clickedPoint = { image: Number(section.dataset.field), x, y, splitCell: box ? Number(box.dataset.cell) : undefined };
  const { elements } = openDialog("add_cell").querySelector("form");
  getById("split_label").hidden = getById("split-note").hidden = elements.split_label.disabled = !box;
  [elements.label.value, elements.split_label.value] = ["", box?.dataset.label ?? ""];
  drawCrop(getById("label").firstElementChild, section, x, y);
  if (box) {
    // The other cell is opposite the clicked one.
    const bounds = event.target.getBBox();
    drawCrop(getById("split_label").firstElementChild, section, 2 * bounds.x + bounds.width - x, 2 * bounds.y + bounds.height - y);
    getById("split-note").querySelector("a").href = box.getAttribute("href");
  }
  showSuggestion(clickedPoint, elements.label);
}

function updateChosenImages({ target, shiftKey }) {
  if (shiftKey && lastCheckbox) {
    const [start, end] = [lastCheckbox, target].map((box) => checkboxes.indexOf(box)).sort((a, b) => a - b);
    for (const box of checkboxes.slice(start, end + 1)) box.checked = target.checked;
  }
  lastCheckbox = target;
  getById("move").disabled = !checkboxes.some((box) => box.checked);
}

const fieldSections = [...document.querySelectorAll("[data-field]")];
initialiseDialogs(specimenId, (kind, values) => submitCommand(buildCommand(kind, values)));
// A link that is followed by the keyboard has no click position.
for (const section of fieldSections) section.querySelector("svg").addEventListener("click", (event) => event.detail && askToAddCell(event, section));
for (const checkbox of checkboxes) checkbox.addEventListener("click", updateChosenImages);
getById("move")?.addEventListener("click", () => openDialog("move"));
getById("check-fields")?.addEventListener("click", () => {
  const images = fieldSections.map((section) => Number(section.dataset.field));
  submitCommand({ type: "check_fields", images }).catch((error) => showToast(`${error.message}.`));
});
