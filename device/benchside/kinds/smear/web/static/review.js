// The gallery: submits this reviewer's commands, and polls for other reviewers' changes.

import { listenForKeys } from "./barcode.js";
import { initialiseGalleryDialogs, showScannedPatientId } from "./gallery_dialogs.js";
import { parseFragment, updateChildren } from "./live.js";
import { sendGet, sendPost, startPolling, capitaliseFirst, showToast } from "./page.js";
import { getCellId, showPreview } from "./preview.js";
import { Selection } from "./selection.js";

const DOUBLE_CLICK_MS = 250;
const getById = (id) => document.getElementById(id);
const [gallery, changeNotice] = [getById("gallery"), getById("changed")];
const specimenUrl = `/specimens/${gallery.dataset.specimen}`;
const buttons = [...document.querySelectorAll("#actions [data-action]")];
const groups = new Map([...gallery.querySelectorAll(".group")].map((group) => [group.dataset.group, group]));
const selection = new Selection(gallery, showPreview);
const reviewers = new Set();

// The revision that the page shows.
let revision = Number(gallery.dataset.revision);
// This window's own steps, for undo, and the last revision whose changes its user has acknowledged.
const memoryKey = `review ${document.body.dataset.user} ${gallery.dataset.specimen}`;
const memory = { steps: [], ...JSON.parse(sessionStorage.getItem(memoryKey)) };
let queue = Promise.resolve();
let pendingCount = 0;
let failureCount = 0;
let isLeaving = false;

function saveMemory() {
  if (!gallery.querySelector(".fresh")) memory.seenRevision = revision;
  sessionStorage.setItem(memoryKey, JSON.stringify(memory));
}

// Serialises commands and polls, so that each request starts from the revision of the previous reply.
function enqueueRequest(job) {
  const result = queue.then(job);
  queue = result.catch(() => {});
  return result;
}

const fetchChanges = () =>
  enqueueRequest(async () => applyChanges(await (await sendGet(`${specimenUrl}/changes?since=${revision}`)).json()));

// `command` may be a function, which is called once the earlier requests have been answered.
function submitCommand(command, ownTiles = []) {
  pendingCount += 1;
  const reply = enqueueRequest(async () => {
    const body = command instanceof Function ? command() : command;
    const reply = await sendPost(`${specimenUrl}/orders?since=${revision}`, body).catch((error) => {
      failureCount += 1;
      throw error;
    });
    if (reply.step) memory.steps.push(reply.step);
    if (body.type === "undo") memory.steps.pop();
    applyChanges(reply, [...ownTiles.map(getCellId), ...reply.undone]);
    return reply;
  });
  reply.catch(() => fetchChanges().catch(() => {}));
  return reply.finally(() => (pendingCount -= 1));
}

function applyChanges(reply, ownCellIds = null) {
  const tiles = [...parseFragment(reply.tiles).children];
  const hasUnknownGroup = tiles.some((tile) => !groups.has(tile.dataset.group) && !tile.matches(".withdrawn"));
  if (reply.opened || reply.must_reload || hasUnknownGroup || reply.revision < revision) {
    // The dialog that has opened another specimen goes to it.
    if (!isLeaving && !reply.opened) location.reload();
    isLeaving = true;
    return;
  }
  const externallyChanged = tiles.map(upsertTile).filter((tile) => !ownCellIds?.includes(getCellId(tile)));
  for (const tile of externallyChanged) tile.classList.add("fresh");
  // Clear the selection if a selected cell changed, since the next keystroke was meant for its old state.
  if (externallyChanged.some((tile) => selection.selected.has(tile))) selection.setSelected([]);
  for (const group of groups.values()) {
    const tileCount = group.querySelector(".tiles").childElementCount;
    group.hidden = tileCount === 0;
    group.querySelector(".badge").textContent = tileCount;
  }
  getById("no-cells").hidden = Boolean(gallery.querySelector(".tile"));
  for (const fragmentId of ["count", "held"]) updateChildren(getById(fragmentId), parseFragment(reply[fragmentId]));
  const otherReviewers = reply.people.filter((name) => !ownCellIds || name !== document.body.dataset.user);
  gallery.dataset.state = reply.state;
  revision = reply.revision;
  if (externallyChanged.length || otherReviewers.length) showChangeNotice(otherReviewers);
  saveMemory();
}

function upsertTile(newTile) {
  const tile = getById(newTile.id) ?? newTile;
  const container = groups.get(newTile.dataset.group)?.querySelector(".tiles");
  if (!container) tile.remove();
  else if (tile === newTile) container.append(tile);
  else {
    tile.className = newTile.className + (tile.matches(".saving") ? " saving" : "");
    const [oldImage, newImage] = [tile.firstElementChild, newTile.firstElementChild];
    tile.replaceChildren(oldImage.src === newImage.src ? oldImage : newImage, newTile.lastElementChild);
    if (tile.parentElement !== container) container.prepend(tile);
  }
  return tile;
}

function showChangeNotice(names) {
  for (const name of names) reviewers.add(name);
  const cellCount = gallery.querySelectorAll(".fresh").length;
  const subject = reviewers.size ? `${[...reviewers].join(" and ")} ${reviewers.size > 1 ? "have" : "has"} changed this specimen` : "this specimen has changed";
  const detail = cellCount ? `: ${cellCount} ${cellCount > 1 ? "cells are" : "cell is"} new or different` : "";
  changeNotice.firstElementChild.textContent = capitaliseFirst(`${subject}${detail}.`);
  changeNotice.lastElementChild.textContent = cellCount ? "Show" : "Close";
  changeNotice.hidden = false;
}

function acknowledgeChanges() {
  reviewers.clear();
  changeNotice.hidden = true;
  const firstTile = gallery.querySelector(".fresh");
  if (firstTile) selection.selectTile(firstTile);
  for (const tile of gallery.querySelectorAll(".fresh")) tile.classList.replace("fresh", "marked");
  saveMemory();
}

function warnIfSigned() {
  if (gallery.dataset.state === "signed") showToast("this specimen is signed. To change it, choose Amend.", "warn");
  return gallery.dataset.state === "signed";
}

async function reviewSelectedCells({ action, label }) {
  if (warnIfSigned()) return;
  const tiles = selection.takeSelected();
  if (!tiles.length) return getById("toast").hidden && showToast("choose a cell first.", "warn");
  if (!gallery.querySelector(".unsaved") || tiles.some((tile) => tile.matches(".unsaved"))) showToast("");
  for (const tile of tiles) tile.classList.add("saving");
  try {
    await submitCommand({ type: "settle", seen: revision, cells: tiles.map(getCellId), action, label }, tiles);
  } catch (error) {
    showToast(`not saved: ${error.message}.`);
    // Clear the selection, since keystrokes that were typed ahead were meant for other cells.
    selection.setSelected([]);
    selection.moveCursor(tiles[0]);
    for (const tile of tiles) tile.classList.add("unsaved");
  }
  for (const tile of tiles) tile.classList.remove("saving");
}

async function undoLastStep() {
  if (warnIfSigned()) return;
  const initialFailureCount = failureCount;
  selection.setSelected([]);
  try {
    const { undone } = await submitCommand(() => {
      if (failureCount !== initialFailureCount) throw new Error("the step before it failed");
      if (!memory.steps.length) throw new Error("you have no step to undo in this window");
      return { type: "undo", step: memory.steps.at(-1) };
    });
    if (!undone.length) return showToast("that step's cells have been changed since, so it was skipped.", "warn");
    const tiles = undone.map((id) => getById(`cell-${id}`)).filter(Boolean);
    showToast(`your last step, on ${undone.length} ${undone.length > 1 ? "cells" : "cell"}, is undone.`, "good");
    if (!tiles.length || selection.selected.size) return;
    selection.setSelected(tiles);
    selection.moveCursor(tiles[0]);
  } catch (error) {
    showToast(`not undone: ${error.message}.`);
  }
}

// Ignores the second click of a double click or tap, which would act on the next cell before the user sees it.
function onSingleClick(button, callback) {
  let lastAcceptedTime = -Infinity;
  button?.addEventListener("click", (event) => {
    if (event.timeStamp - lastAcceptedTime >= DOUBLE_CLICK_MS) {
      lastAcceptedTime = event.timeStamp;
      callback();
    } else if (selection.selected.size) selection.cursor?.focus({ preventScroll: true });
  });
}

// Marks the cells that changed while this window showed another page.
function markUnseenCells() {
  const tiles = selection.tiles.filter((tile) => Number(tile.dataset.revision) > (memory.seenRevision ?? revision));
  for (const tile of tiles) tile.classList.add("fresh");
  if (tiles.length) showChangeNotice([]);
  saveMemory();
}

function selectFromHash() {
  const linkedTile = location.hash.startsWith("#cell-") && getById(location.hash.slice(1));
  const tile = linkedTile || (!location.hash && selection.tiles[0]);
  if (linkedTile) selection.selectTile(linkedTile);
  else selection.setSelected(tile ? [(selection.cursor = tile)] : []);
}

for (const button of buttons) onSingleClick(button, () => reviewSelectedCells(button.dataset));
onSingleClick(getById("undo"), undoLastStep);
getById("several")?.addEventListener("click", (event) => {
  event.target.ariaPressed = selection.isMultiSelect = !selection.isMultiSelect;
  selection.setSelected([]);
});
changeNotice.lastElementChild.addEventListener("click", acknowledgeChanges);
getById("count").addEventListener("click", (event) => {
  const type = event.target.dataset.order;
  if (type && event.detail < 2) submitCommand({ type }).catch((error) => showToast(`${error.message}.`));
});
// Store the selected cell in the URL, so that Back from its field selects it again.
getById("about-cell").addEventListener("click", () => history.replaceState(null, "", `#${[...selection.selected][0]?.id ?? ""}`));

function handleKey(event) {
  if (event.altKey) return;
  if (selection.handleKey(event)) return event.preventDefault();
  const key = event.key === "Delete" ? "x" : event.key.toLowerCase();
  if (event.repeat || !buttons.length || (key === "enter" && event.target.closest("a, button"))) return;
  const button = !event.ctrlKey && !event.metaKey && buttons.find((candidate) => candidate.dataset.key === key);
  if (key === "z" && !event.shiftKey) undoLastStep();
  else if (button) reviewSelectedCells(button.dataset);
  else return;
  event.preventDefault();
}

listenForKeys({
  isActive: () => !document.querySelector("dialog[open]"),
  onKey: handleKey,
  onCode: (text) => (getById("patient") ? showScannedPatientId(text) : warnIfSigned()),
});

function getSnapshot() {
  const summary = [...document.querySelectorAll("#count :is(.patient, .critical, .verdict, .differential, .findings)")].map((element) => element.cloneNode(true));
  const notice = Object.assign(document.createElement("p"), { className: "notice warn", textContent: changeNotice.firstElementChild.textContent });
  return { revision, summary: changeNotice.hidden ? summary : [notice, ...summary] };
}

initialiseGalleryDialogs(gallery.dataset.specimen, getSnapshot, submitCommand);
addEventListener("beforeunload", (event) => pendingCount && !isLeaving && event.preventDefault());
addEventListener("hashchange", selectFromHash);
markUnseenCells();
selectFromHash();
startPolling(fetchChanges);
