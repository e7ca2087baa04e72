// The dialogs that send a command on a specimen: signing, amending, the patient, and moving or voiding.

import { capitaliseFirst } from "./page.js";

// Returns the named fields of `form`. A field with `data-number` takes a decimal point or comma.
export function readForm(form) {
  const fields = [...form.elements].filter((field) => field.name && (field.type !== "radio" || field.checked));
  const readField = (field) => {
    if (field.type === "checkbox") return field.checked;
    return "number" in field.dataset && field.value.trim() ? Number(field.value.replace(",", ".")) : field.value.trim();
  };
  return Object.fromEntries(fields.map((field) => [field.name, readField(field)]));
}

export const omitEmpty = (values) => Object.fromEntries(Object.entries(values).filter(([, value]) => value !== ""));

export function openDialog(kind) {
  const dialog = document.getElementById(`ask-${kind}`);
  dialog.querySelector(".refusal").hidden = true;
  dialog.showModal();
  return dialog;
}

// `submitFields(kind, values)` sends the command of the dialog `kind`, and returns the server's reply.
export function initialiseDialogs(specimenId, submitFields) {
  for (const dialog of document.querySelectorAll("dialog[id^=ask-]")) {
    const kind = dialog.id.slice("ask-".length);
    const [form, textarea, errorNotice, submitButton] = ["form", "textarea", ".refusal", ".primary"].map((selector) => dialog.querySelector(selector));
    // Store the text, so that it survives a refused command, a reload and a new login.
    const draftKey = `draft ${document.body.dataset.user} ${specimenId} ${kind}`;
    if (textarea) textarea.value = sessionStorage.getItem(draftKey) ?? textarea.value;
    textarea?.addEventListener("input", () => sessionStorage.setItem(draftKey, textarea.value));
    dialog.querySelector(".cancel").addEventListener("click", () => dialog.close());
    dialog.addEventListener("submit", async (event) => {
      event.preventDefault();
      submitButton.disabled = true;
      try {
        const { opened } = await submitFields(kind, readForm(form));
        sessionStorage.removeItem(draftKey);
        if (kind !== "sign") form.reset();
        dialog.close();
        if (opened) location.assign(`/specimens/${opened}`);
      } catch (error) {
        errorNotice.textContent = `${capitaliseFirst(error.message)}.`;
        errorNotice.hidden = false;
      }
      submitButton.disabled = false;
    });
  }
}
