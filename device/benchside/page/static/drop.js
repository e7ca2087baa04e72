// Uploads files that are dropped anywhere on the overview, sequentially, and shows their results.

import { parseFragment } from "./live.js";
import { sendPost } from "./page.js";

const MAX_STORED_CARDS = 200;
const [form, dashboard, resultList, progressLabel, failureNotice, clearButton] = ["drop", "glance", "dropped", "sending", "failed", "clear"].map((id) =>
  document.getElementById(id),
);
const { model, specimen } = form.elements;
// `batch` is stored in sessionStorage, so that it survives navigation to a result and back.
const batchKey = `batch ${document.body.dataset.user}`;
const batch = { model: "", lastSpecimen: "", cards: [], ...JSON.parse(sessionStorage.getItem(batchKey)) };
const reuseButton = document.getElementById("reuse-specimen");
let failedUploads = [];
let queue = Promise.resolve();
let pendingCount = 0;

function saveBatch() {
  batch.cards = batch.cards.slice(-MAX_STORED_CARDS);
  Object.assign(reuseButton, { hidden: !batch.lastSpecimen, textContent: `Add to ${batch.lastSpecimen}` });
  clearButton.hidden = batch.cards.length === 0;
  try {
    sessionStorage.setItem(batchKey, JSON.stringify(batch));
  } catch {
    // Cards of fields with many cells can exceed the storage quota. Store only the model and specimen names.
    sessionStorage.setItem(batchKey, JSON.stringify({ ...batch, cards: [] }));
  }
}

// While the models load, only the default model is known. Its uploads wait in the daemon's queue.
function updateModelOptions() {
  const defaultModel = dashboard.querySelector("[data-default-model]")?.dataset.defaultModel;
  const modelEntries = [...dashboard.querySelectorAll("[data-model]")];
  const options = modelEntries.map((entry) => new Option(entry.firstElementChild.textContent, entry.dataset.model));
  if (!options.length && (batch.model || defaultModel)) options.push(new Option(batch.model || defaultModel));
  if (options.map((option) => option.text).join() === [...model.options].map((option) => option.text).join()) return;
  model.replaceChildren(...options);
  model.value = [batch.model, defaultModel].find((name) => options.some((option) => option.value === name)) ?? model.value;
}

function adjustPendingCount(delta) {
  pendingCount += delta;
  progressLabel.hidden = pendingCount === 0;
  progressLabel.textContent = `${pendingCount} to go…`;
}

// Lists all failed uploads in one persistent notice, since a transient message would be missed in a large batch.
function showFailures() {
  failureNotice.hidden = failedUploads.length === 0;
  const causes = [...new Set(failedUploads.map((upload) => upload.cause))].join("; ");
  failureNotice.querySelector("summary").textContent = `${failedUploads.length} ${failedUploads.length === 1 ? "file has" : "files have"} no result: ${causes}`;
  const names = failedUploads.map(({ file }) => Object.assign(document.createElement("li"), { textContent: file.name }));
  failureNotice.querySelector("ul").replaceChildren(...names);
}

async function uploadFile({ file, target }) {
  await file.slice(0, 1).arrayBuffer().catch(() => Promise.reject(new Error("drop files, not folders")));
  const query = new URLSearchParams({ model: target.model || model.value, specimen: target.specimen, name: file.name, ...file.query });
  const { html } = await sendPost(`${file.endpoint ?? "/images"}?${query}`, file);
  resultList.prepend(parseFragment(html));
  batch.cards.push(html);
  saveBatch();
}

function enqueueUploads(uploads) {
  for (const upload of uploads) {
    adjustPendingCount(1);
    queue = queue.then(async () => {
      await uploadFile(upload).catch((error) => failedUploads.push({ ...upload, cause: error.message }));
      showFailures();
      adjustPendingCount(-1);
    });
  }
}

// Captures `target` now, so that a retry uses the original model and specimen even if the form has changed.
async function submitFiles(files, entries = []) {
  const target = { model: model.value, specimen: specimen.value };
  if (!files.length) return;
  // The next files may be another patient's, so they get this name only on request.
  [batch.lastSpecimen, specimen.value] = [specimen.value, ""];
  saveBatch();
  let groupedFiles = [...files];
  const entryByFile = new Map(groupedFiles.map((file, index) => [file, entries[index]]));
  // A kind's module may replace several files by one, which names the `endpoint` that takes it and any `query` values.
  for (const { href } of form.querySelectorAll("[data-groups-files]")) {
    groupedFiles = await (await import(href)).groupFiles(groupedFiles, entryByFile, target);
  }
  enqueueUploads(groupedFiles.map((file) => ({ file, target })));
}

function submitSelectedFiles() {
  submitFiles(form.elements.files.files);
  form.elements.files.value = "";
}

function drainFailures() {
  const uploads = failedUploads;
  failedUploads = [];
  showFailures();
  return uploads;
}

for (const html of batch.cards) resultList.prepend(parseFragment(html));
saveBatch();
updateModelOptions();
dashboard.addEventListener("refreshed", updateModelOptions);
model.addEventListener("input", () => (batch.model = model.value));
form.addEventListener("input", saveBatch);
form.addEventListener("submit", (event) => event.preventDefault());
form.elements.files.addEventListener("change", submitSelectedFiles);
// On a slow board the user can select files before this script has loaded.
submitSelectedFiles();
reuseButton.addEventListener("click", () => (specimen.value = batch.lastSpecimen));
document.addEventListener("loggedin", () => enqueueUploads(drainFailures()));
// The browser offers a dragged thumbnail as a file, which would be uploaded as a new cell.
document.addEventListener("dragstart", (event) => event.preventDefault());
document.getElementById("retry").addEventListener("click", () => enqueueUploads(drainFailures()));
document.getElementById("give-up").addEventListener("click", drainFailures);
clearButton.addEventListener("click", () => {
  batch.cards = [];
  resultList.replaceChildren();
  saveBatch();
});
document.addEventListener("dragover", (event) => {
  event.preventDefault();
  form.classList.add("hovered");
});
document.addEventListener("dragleave", () => form.classList.remove("hovered"));
document.addEventListener("drop", (event) => {
  event.preventDefault();
  form.classList.remove("hovered");
  const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
  submitFiles(event.dataTransfer.files, items.map((item) => item.webkitGetAsEntry()));
});
addEventListener("beforeunload", (event) => (pendingCount || failedUploads.length) && event.preventDefault());
