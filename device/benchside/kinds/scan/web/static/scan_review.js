// Sends the decisions on a scan's foci and its signature, and keeps the viewer's outlines in step with them.

import { refreshElement, sendPost, showToast } from "./page.js";

const [panel, viewer] = [document.getElementById("scan-review"), document.querySelector(".viewer")];
const getState = () => panel.querySelector("[data-revision]").dataset;
const showSlice = (index = null) => viewer.dispatchEvent(new CustomEvent("showslice", { detail: index }));
// Each command needs the revision that the one before it has made.
let queue = Promise.resolve();

function sendCommand(command, onSuccess = () => {}) {
  // A signature covers only what was on the screen.
  const seenRevision = command.action === "sign" ? getState().revision : null;
  queue = queue.then(async () => {
    try {
      await sendPost(panel.dataset.live, { ...command, revision: Number(seenRevision ?? getState().revision) });
      showToast("");
      onSuccess();
    } catch (error) {
      showToast(`${error.message}.`);
    }
    await refreshElement(panel).catch(() => {});
  });
}

panel.addEventListener("click", (event) => {
  const button = event.target.closest("button[type=button]");
  if (!button) return;
  const focusButton = button.closest("li")?.querySelector("[data-slice]");
  if (focusButton) showSlice(focusButton.dataset.slice);
  if (button === focusButton) viewer.querySelector(".screen").scrollIntoView({ block: "nearest" });
  else sendCommand({ action: button.dataset.action, foci: button.dataset.foci.split("-").map(Number) });
});
panel.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  sendCommand({ action: form.dataset.action, note: form.elements.note.value }, () => form.reset());
});
panel.addEventListener("refreshed", () => {
  if (viewer.dataset.rejected === getState().rejected) return;
  viewer.dataset.rejected = getState().rejected;
  showSlice();
});
