// The gallery's tile selection, by mouse, touch or keyboard.

export class Selection {
  selected = new Set();
  // The tile from which the arrow keys move. It need not be selected.
  cursor = null;
  // For touch input, which has no Ctrl key: if true, each tap toggles a tile.
  isMultiSelect = false;
  #anchor = null;

  constructor(gallery, onChange) {
    this.gallery = gallery;
    this.onChange = onChange;
    gallery.addEventListener("click", (event) => {
      const tile = event.target.closest(".tile:not(.saving)");
      if (tile) this.selectTile(tile, { extend: event.shiftKey, toggle: event.ctrlKey || event.metaKey || this.isMultiSelect });
      if (event.target.matches(".choose-all")) this.#selectGroup(event.target.closest(".group"));
    });
  }

  // The selectable tiles, which excludes those with a pending review.
  get tiles() {
    return [...this.gallery.querySelectorAll(".tile:not(.saving)")];
  }

  selectTile(tile, { extend = false, toggle = false } = {}) {
    const tiles = extend ? this.tiles : [];
    if (tiles.includes(this.#anchor) && tiles.includes(tile)) {
      const [startIndex, endIndex] = [tiles.indexOf(this.#anchor), tiles.indexOf(tile)].sort((a, b) => a - b);
      this.setSelected(tiles.slice(startIndex, endIndex + 1));
    } else {
      const others = [...this.selected].filter((other) => other !== tile);
      this.setSelected(!toggle ? [tile] : this.selected.has(tile) ? others : [...others, tile]);
      this.#anchor = tile;
    }
    this.moveCursor(tile);
  }

  moveCursor(tile) {
    this.cursor = tile;
    tile.focus({ preventScroll: true });
    tile.scrollIntoView({ block: "nearest" });
  }

  // The only method that changes `selected`, so that the preview always matches it.
  setSelected(tiles) {
    for (const tile of this.selected) tile.removeAttribute("aria-selected");
    this.selected = new Set(tiles);
    for (const tile of tiles) tile.setAttribute("aria-selected", "true");
    this.onChange(tiles);
  }

  // Returns the selected tiles and advances immediately, so that rapid keystrokes apply to consecutive cells.
  takeSelected() {
    const tiles = this.tiles;
    const selectedTiles = tiles.filter((tile) => this.selected.has(tile));
    const next = tiles[tiles.indexOf(selectedTiles.at(-1)) + 1];
    // Never advance into another group: an extra keystroke would relabel a cell that the user has not seen.
    if (selectedTiles.length && !this.isMultiSelect && next?.parentElement === selectedTiles.at(-1).parentElement) this.selectTile(next);
    else {
      this.setSelected([]);
      // The selected tiles are about to move to another group, and the cursor must not follow them.
      if (selectedTiles.length) this.cursor = next ?? tiles.findLast((tile) => !selectedTiles.includes(tile)) ?? this.cursor;
    }
    return selectedTiles;
  }

  // Returns whether `event` was handled as a selection key.
  handleKey(event) {
    if (event.key.startsWith("Arrow")) {
      const tile = this.#findNeighbour(event.key);
      if (tile) this.selectTile(tile, { extend: event.shiftKey });
    } else if (event.key === "Escape") {
      this.setSelected([]);
    } else if (event.key === "a" && (event.ctrlKey || event.metaKey) && this.cursor?.isConnected) {
      this.#selectGroup(this.cursor.closest(".group"));
    } else {
      return false;
    }
    return true;
  }

  #selectGroup(group) {
    const tiles = [...group.querySelectorAll(".tile:not(.saving)")];
    this.setSelected(tiles);
    if (!tiles.includes(this.cursor)) this.cursor = tiles[0];
    this.cursor?.focus({ preventScroll: true });
  }

  #findNeighbour(key) {
    const tiles = this.tiles;
    const index = tiles.indexOf(this.cursor);
    if (index < 0) return tiles[0];
    if (!this.selected.size) return this.cursor;
    const candidates = key === "ArrowRight" || key === "ArrowDown" ? tiles.slice(index + 1) : tiles.slice(0, index).reverse();
    if (key === "ArrowLeft" || key === "ArrowRight") return candidates[0];
    const { offsetTop, offsetLeft } = this.cursor;
    const nearby = candidates.slice(0, 80);
    const rowTop = nearby.find((tile) => tile.offsetTop !== offsetTop)?.offsetTop;
    const getDistance = (tile) => Math.abs(tile.offsetLeft - offsetLeft);
    return nearby.filter((tile) => tile.offsetTop === rowTop).sort((a, b) => getDistance(a) - getDistance(b))[0];
  }
}
