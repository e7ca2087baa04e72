// Opens the gallery's dialogs, and turns their fields into commands.

import { initialiseDialogs, omitEmpty, openDialog } from "./dialogs.js";

function buildCommand(kind, seen, values) {
  if (kind === "patient") return { type: kind, seen, patient: omitEmpty(values) };
  if (["include", "separate", "leave_out"].includes(kind)) return { type: "decide", choice: kind, seen, ...values };
  return { type: kind, seen, ...values };
}

function fillForm(form, values) {
  form.reset();
  for (const [name, value] of Object.entries(values)) form.elements[name][typeof value === "boolean" ? "checked" : "value"] = value ?? "";
}

// `getSnapshot` returns the displayed revision and its summary elements. `submitCommand` sends a command to the server.
export function initialiseGalleryDialogs(specimenId, getSnapshot, submitCommand) {
  let seenRevision;
  initialiseDialogs(specimenId, (kind, values) => submitCommand(buildCommand(kind, seenRevision, values)));
  document.addEventListener("click", ({ target: { dataset } }) => {
    if (!dataset.ask) return;
    const { revision, summary } = getSnapshot();
    // Capture the revision now: the user does not see changes that arrive while the dialog is open.
    seenRevision = revision;
    document.getElementById("few-cells").hidden = !("fewCells" in dataset);
    const dialog = openDialog(dataset.ask);
    dialog.querySelector(".shown")?.replaceChildren(...summary);
    if (dataset.values) fillForm(dialog.querySelector("form"), JSON.parse(dataset.values) ?? {});
  });
  // A barcode reader ends with Enter, which must not save before the other entries are made.
  document.querySelector("#ask-patient [name=id]")?.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    event.target.form.elements.birth_date.focus();
  });
}

export function showScannedPatientId(text) {
  document.getElementById("patient").click();
  const { elements } = document.querySelector("#ask-patient form");
  // The other entries were those of another patient.
  if (elements.id.value && elements.id.value !== text) elements.id.form.reset();
  elements.id.value = text;
  elements.birth_date.focus();
}
