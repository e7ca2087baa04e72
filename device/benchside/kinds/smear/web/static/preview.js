// The preview panel, which shows exactly the cells that the next shortcut will act on.

import { parseFragment } from "./live.js";
import { sendRequest } from "./page.js";

const MAX_PREVIEW_IMAGES = 30;
const preview = document.getElementById("pictured");
const details = document.getElementById("about-cell");
let latestToken;

export const getCellId = (tile) => Number(tile.id.slice("cell-".length));

const createPlaceholder = (text) => Object.assign(document.createElement("p"), { className: "empty", textContent: text });
const createImage = (src) => Object.assign(new Image(), { src, alt: "The picture is not stored any more" });

// Shows the thumbnails of `tiles` immediately. For a single tile, the large image and the details replace them once
// loaded, unless the selection has changed.
export function showPreview(tiles) {
  const token = (latestToken = Symbol());
  const thumbnails = tiles.slice(0, MAX_PREVIEW_IMAGES).map((tile) => createImage(tile.firstElementChild.src));
  preview.className = tiles.length > 1 ? "many" : "";
  preview.dataset.cells = tiles.map(getCellId).join(" ");
  preview.replaceChildren(...thumbnails);
  if (tiles.length !== 1) return details.replaceChildren(createPlaceholder(tiles.length ? `${tiles.length} cells are chosen.` : "Choose a cell."));
  details.replaceChildren();
  const url = new URL(thumbnails[0].src);
  url.searchParams.set("size", "large");
  const largeImage = createImage(url);
  largeImage.decode().then(() => latestToken === token && preview.replaceChildren(largeImage), () => {});
  // No timeout, since this request is never retried.
  sendRequest(`/cells/${getCellId(tiles[0])}`)
    .then((response) => response.text())
    .then((html) => latestToken === token && details.replaceChildren(parseFragment(html)), () => {});
}
