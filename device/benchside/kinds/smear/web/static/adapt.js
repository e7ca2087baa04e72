// Starts an adaptation job, as a dry run or to deploy, or rolls one back. The page's polling shows its progress.

import { sendPost, refreshElement, showToast } from "./page.js";

const section = document.getElementById("adapting");

section.addEventListener("click", async ({ target }) => {
  if (!target.dataset.step) return;
  target.disabled = true;
  showToast("");
  await sendPost(`/adapt${location.search}&${target.dataset.step}`).catch((error) => showToast(`${error.message}.`));
  await refreshElement(section).catch(() => (target.disabled = false));
});
