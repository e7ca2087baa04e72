// Navigates a scan's slices by slider, buttons, wheel, swipe or arrow keys, and sets the window and level.

import { startPolling } from "./page.js";

// The wheel, touchpad or finger distance that advances one slice.
const WHEEL_STEP_PX = 40;
const SWIPE_STEP_PX = 30;
const STEP_BY_KEY = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };
const PREFETCH_OFFSETS = [1, -1, 2, -2];
const GREY_LEVEL_COUNT = 256;
const PROBE_TIMEOUT_MS = 5000;
// The first request converts the whole study, so a slow answer is no failure by itself.
const PROBE_DELAY_MS = 3000;
const NETWORK_DOWN = "The network is down, or the appliance does not answer.";

async function loadImage(className, src, alt = "") {
  const image = Object.assign(new Image(), { className, src, alt, draggable: false });
  await image.decode();
  return image;
}

// Returns why a slice may not have loaded. `fallback` is for an appliance that answers.
async function describeFailure(fallback) {
  const response = await fetch("/pulse", { signal: AbortSignal.timeout(PROBE_TIMEOUT_MS) }).catch(() => null);
  if (response?.ok) return fallback;
  return response?.status === 401 ? "Log in again to see more slices." : NETWORK_DOWN;
}

// Returns a function that moves by a number of slices.
function setUpSlices(viewer) {
  const [screen, slider, outlineCheckbox, positionLabel, notice] = [".screen", "[name=slice]", "[type=checkbox]", "output", ".notice"].map((selector) =>
    viewer.querySelector(selector),
  );
  const ticks = viewer.querySelectorAll("li");
  let requestCount = 0;

  function loadImages(index) {
    const { url, rejected } = viewer.dataset;
    const slice = loadImage("slice", `${url}/picture?size=large&part=${index}`, `Slice ${index + 1}`);
    return Promise.all(outlineCheckbox?.checked ? [slice, loadImage("outline", `${url}/outline?part=${index}&rejected=${rejected}`)] : [slice]);
  }

  // The slice, its outline and its label change together, so that none is ever shown with another's.
  async function showSlice() {
    const [index, requestNumber] = [slider?.valueAsNumber ?? 0, ++requestCount];
    let isShown = false;
    const showFailure = (message) => requestNumber === requestCount && !isShown && Object.assign(notice, { hidden: !message, textContent: message });
    const probeTimer = setTimeout(async () => showFailure(await describeFailure("")), PROBE_DELAY_MS);
    const images = await loadImages(index).catch(() => null);
    clearTimeout(probeTimer);
    if (!images) return showFailure(await describeFailure("The scan is not stored any more, or cannot be shown."));
    if (requestNumber !== requestCount) return;
    [isShown, notice.hidden] = [true, true];
    screen.replaceChildren(...images);
    if (!slider) return;
    slider.ariaValueText = positionLabel.value = `Slice ${index + 1} of ${ticks.length}, at ${ticks[index].dataset.mm} mm`;
    for (const offset of PREFETCH_OFFSETS) if (ticks[index + offset]) loadImages(index + offset).catch(() => {});
  }

  for (const input of [slider, outlineCheckbox]) input?.addEventListener("input", showSlice);
  viewer.addEventListener("showslice", ({ detail: index }) => {
    if (slider && index !== null) slider.value = index;
    showSlice();
  });
  startPolling(async () => notice.hidden || notice.textContent !== NETWORK_DOWN || showSlice());
  showSlice();
  return (step) => {
    if (!slider) return;
    slider.valueAsNumber += step;
    showSlice();
  };
}

// Returns a function that changes the window and the level by a number of grey levels.
function setUpWindow(viewer) {
  const [windowSlider, levelSlider] = ["window", "level"].map((name) => viewer.querySelector(`[name=${name}]`));
  const filter = viewer.querySelector("filter");

  function applyWindow() {
    const [width, level] = [windowSlider.valueAsNumber, levelSlider.valueAsNumber];
    for (const channel of filter.firstElementChild.children) {
      channel.setAttribute("slope", GREY_LEVEL_COUNT / width);
      channel.setAttribute("intercept", 0.5 - level / width);
    }
  }

  viewer.style.setProperty("--window-filter", `url(#${filter.id})`);
  for (const slider of [windowSlider, levelSlider]) slider.addEventListener("input", applyWindow);
  viewer.querySelector("[name=reset]").addEventListener("click", () => {
    for (const slider of [windowSlider, levelSlider]) slider.value = slider.defaultValue;
    applyWindow();
  });
  return (windowChange, levelChange) => {
    windowSlider.valueAsNumber += windowChange;
    levelSlider.valueAsNumber += levelChange;
    applyWindow();
  };
}

function bindGestures(viewer, moveSlice, changeWindow) {
  const screen = viewer.querySelector(".screen");
  let [wheelDelta, dragOrigin] = [0, null];

  for (const button of viewer.querySelectorAll("[data-step]")) button.addEventListener("click", () => moveSlice(Number(button.dataset.step)));
  // Sliders and other form controls handle the arrow keys themselves.
  document.addEventListener("keydown", (event) => {
    const isHandledElsewhere = event.altKey || event.metaKey || event.target.matches("select, textarea, input:not([type=checkbox])");
    if (isHandledElsewhere || !(event.key in STEP_BY_KEY) || !viewer.querySelector("[name=slice]")) return;
    event.preventDefault();
    moveSlice(STEP_BY_KEY[event.key]);
  });
  screen.addEventListener("wheel", (event) => {
    if (event.ctrlKey || !viewer.querySelector("[name=slice]")) return;
    event.preventDefault();
    wheelDelta += event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : Math.sign(event.deltaY) * WHEEL_STEP_PX;
    if (Math.abs(wheelDelta) < WHEEL_STEP_PX) return;
    moveSlice(-Math.sign(wheelDelta));
    wheelDelta = 0;
  }, { passive: false });
  screen.addEventListener("pointerdown", (event) => {
    dragOrigin = event.isPrimary && event.button === 0 ? event : null;
    if (dragOrigin) screen.setPointerCapture(event.pointerId);
  });
  screen.addEventListener("lostpointercapture", () => (dragOrigin = null));
  // A mouse drags the window and level, as on a radiologist's workstation. A finger swipes through the slices.
  screen.addEventListener("pointermove", (event) => {
    if (dragOrigin?.pointerId !== event.pointerId) return;
    const [deltaX, deltaY] = [event.clientX - dragOrigin.clientX, event.clientY - dragOrigin.clientY];
    if (event.pointerType === "mouse") changeWindow(deltaX, deltaY);
    else if (Math.abs(deltaX) >= SWIPE_STEP_PX) moveSlice(Math.trunc(-deltaX / SWIPE_STEP_PX));
    else return;
    dragOrigin = event;
  });
}

for (const viewer of document.querySelectorAll(".viewer")) bindGestures(viewer, setUpSlices(viewer), setUpWindow(viewer));
