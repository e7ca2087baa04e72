// Distinguishes a barcode reader, which types its code like a keyboard, from a person who presses shortcuts.

// A reader sends a key every few milliseconds, and the fastest typist needs twice this long.
const MAX_KEY_INTERVAL_MS = 35;
const MIN_CODE_LENGTH = 4;

// Calls `onCode` with each scanned text, and `onKey` with every other keydown event for which `isActive` is true.
// Character keys reach `onKey` up to `MAX_KEY_INTERVAL_MS` late, and always before a later key or click.
export function listenForKeys({ isActive, onKey, onCode }) {
  const bufferedEvents = [];
  let timer;
  const takeEvents = () => {
    clearTimeout(timer);
    return bufferedEvents.splice(0);
  };
  const flushEvents = () => {
    const events = takeEvents();
    if (events.length < MIN_CODE_LENGTH) events.forEach(onKey);
    else onCode(events.map((event) => event.key).join(""));
  };
  document.addEventListener("pointerdown", flushEvents, { capture: true });
  document.addEventListener("keydown", (event) => {
    if (!isActive() || event.key === "Shift") return;
    if (event.key.length === 1 && !event.ctrlKey && !event.metaKey && !event.altKey && !event.repeat) {
      // A busy page gets a person's keys all at once, but with the times at which they were pressed.
      if (event.timeStamp - bufferedEvents.at(-1)?.timeStamp > MAX_KEY_INTERVAL_MS) flushEvents();
      bufferedEvents.push(event);
      clearTimeout(timer);
      timer = setTimeout(flushEvents, MAX_KEY_INTERVAL_MS);
      return;
    }
    const endsCode = bufferedEvents.length >= MIN_CODE_LENGTH;
    flushEvents();
    if (endsCode) event.preventDefault();
    else onKey(event);
  });
}
