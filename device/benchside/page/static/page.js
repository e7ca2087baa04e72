// Shared by all pages: HTTP requests, polling, toasts and the login state.

import { parseFragment, localiseTimes, updateChildren } from "./live.js";

const POLL_MS = 2500;
const REQUEST_TIMEOUT_MS = 20_000;
const toast = document.getElementById("toast");
const getById = (id) => document.getElementById(id);

export const capitaliseFirst = (text) => text[0].toUpperCase() + text.slice(1);

// Shows `message` until it is closed or replaced, since a toast that fades can be missed. An empty `message` hides it.
export function showToast(message, severity = "bad") {
  toast.hidden = !message;
  toast.className = `notice ${severity}`;
  toast.firstElementChild.textContent = message && capitaliseFirst(message);
}

export async function sendRequest(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new Error("the appliance does not answer");
  });
  if (response.status === 401) updateLoginState(null);
  if (response.ok) return response;
  throw new Error((await response.json().catch(() => ({}))).error ?? `the page answered ${response.status}`);
}

export const sendGet = (url) => sendRequest(url, { signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) });

export async function sendPost(url, body = {}) {
  const payload = body instanceof Blob ? body : JSON.stringify(body);
  return (await sendRequest(url, { method: "POST", headers: { "X-Benchside": "1" }, body: payload })).json();
}

export function startPolling(callback) {
  let isRunning = false;
  const pollOnce = async () => {
    if (isRunning || document.hidden) return;
    isRunning = true;
    await callback().catch(() => {});
    isRunning = false;
  };
  setInterval(pollOnce, POLL_MS);
  // A page that becomes visible, or is restored from the back/forward cache, may be hours out of date.
  document.addEventListener("visibilitychange", pollOnce);
  addEventListener("pageshow", (event) => event.persisted && pollOnce());
  return pollOnce;
}

function updateLoginState(user) {
  if (!getById("logged-in")) return;
  const renderedUser = document.body.dataset.user;
  // Reload, or reviews would be recorded under a different user from the one displayed.
  if (user && user !== renderedUser) location.reload();
  getById("logged-in").hidden = !user;
  getById("logged-out").hidden = Boolean(user);
  setNoticeVisible("lapsed", !user && Boolean(renderedUser));
}

// A notice that the user has closed stays closed until its cause has passed.
function setNoticeVisible(id, isVisible) {
  getById(id).hidden = !isVisible;
  if (!isVisible) getById(id).classList.remove("dismissed");
}

// Logs in without leaving the page, which may hold files that wait to be uploaded.
function showLoginDialog(event) {
  event.preventDefault();
  const dialog = document.body.appendChild(getById("login-dialog").content.firstElementChild.cloneNode(true));
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("submit", async (submitEvent) => {
    submitEvent.preventDefault();
    try {
      await sendPost("/login", Object.fromEntries(new FormData(submitEvent.target)));
    } catch (error) {
      return Object.assign(dialog.querySelector(".notice"), { hidden: false, textContent: `${capitaliseFirst(error.message)}.` });
    }
    dialog.close();
    await pollHeartbeat();
    document.dispatchEvent(new Event("loggedin"));
  });
  dialog.showModal();
}

async function pollHeartbeat() {
  const response = await fetch("/pulse", { signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) }).catch(() => null);
  const heartbeat = response?.ok ? await response.json() : null;
  const isUnauthorised = response?.status === 401;
  if (heartbeat || isUnauthorised) updateLoginState(heartbeat?.user);
  const state = heartbeat?.state ?? "no answer";
  setNoticeVisible("offline", !heartbeat && !isUnauthorised);
  document.body.classList.toggle("stale", !heartbeat);
  Object.assign(getById("health"), {
    hidden: isUnauthorised,
    textContent: capitaliseFirst(state),
    className: `badge ${{ online: "signed", starting: "warn" }[state] ?? "bad"}`,
  });
}

// Reloads `element` from the URL in its `data-live`, or from the current page if that is empty.
export async function refreshElement(element) {
  const fragment = parseFragment(await (await sendGet(element.dataset.live || location.href)).text());
  updateChildren(element, element.dataset.live ? fragment : fragment.querySelector("[data-live]"));
  element.dispatchEvent(new Event("refreshed"));
}

localiseTimes(document);
if (getById("health")) startPolling(pollHeartbeat)();
for (const element of document.querySelectorAll("[data-live]")) startPolling(() => refreshElement(element));
for (const zoneInput of document.getElementsByName("zone")) zoneInput.value = -new Date().getTimezoneOffset();

// DOMContentLoaded fires after all of the page's module scripts have run.
addEventListener("DOMContentLoaded", () => document.documentElement.classList.remove("loading"));
toast.lastElementChild.addEventListener("click", () => showToast(""));
document.addEventListener("click", (event) => event.target.id === "print" && print());
for (const button of document.querySelectorAll("[data-dismiss]")) button.addEventListener("click", () => button.parentElement.classList.add("dismissed"));
if (getById("login-dialog")) for (const id of ["log-in-again", "logged-out"]) getById(id)?.addEventListener("click", showLoginDialog);
getById("log-out")?.addEventListener("click", () => {
  sessionStorage.clear();
  sendPost("/logout").then(() => location.reload(), (error) => showToast(error.message));
});
