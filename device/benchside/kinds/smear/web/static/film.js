// The film's findings: saves the form, and shows the stored fields beside it.

import { omitEmpty, readForm } from "./dialogs.js";
import { sendPost, showToast } from "./page.js";

const RED_CELL_PREFIX = "red_cells.";
const [form, view, strip] = ["findings", "film-view", "film-strip"].map((id) => document.getElementById(id));
let revision = Number(form.dataset.revision);

function readFindings() {
  const { red_cells_assessed: isAssessed, ...values } = omitEmpty(readForm(form));
  const entries = Object.entries(values);
  const grades = entries.filter(([name]) => name.startsWith(RED_CELL_PREFIX)).map(([name, grade]) => [name.slice(RED_CELL_PREFIX.length), grade]);
  const others = entries.filter(([name]) => !name.startsWith(RED_CELL_PREFIX) && (values.parasites === "seen" || !form.elements[name].closest?.("#parasite-details")));
  return { ...Object.fromEntries(others), red_cells: isAssessed || grades.length ? Object.fromEntries(grades) : null };
}

let savedJson = JSON.stringify(readFindings());

form.addEventListener("input", () => {
  showToast("");
  form.elements.red_cells_assessed.checked = readFindings().red_cells !== null;
});
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const film = readFindings();
  try {
    ({ revision } = await sendPost(`/specimens/${form.dataset.specimen}/orders?since=${revision}`, { type: "film", seen: revision, film }));
  } catch (error) {
    return showToast(`not saved: ${error.message}.`);
  }
  savedJson = JSON.stringify(film);
  showToast("the findings are saved.", "good");
});
addEventListener("beforeunload", (event) => JSON.stringify(readFindings()) !== savedJson && event.preventDefault());

strip?.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  for (const other of strip.children) other.ariaPressed = other === button;
  view.firstElementChild.src = button.dataset.src;
});
// Zooms in on the clicked point, or out again.
view?.addEventListener("click", ({ offsetX, offsetY }) => {
  const image = view.firstElementChild;
  if (view.classList.toggle("zoomed")) image.style.transformOrigin = `${offsetX}px ${offsetY}px`;
});
