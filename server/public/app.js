// Every page works without this file. It adds keys, tick-all, a warning for unsaved text, and live progress.
import { markRow } from "./marks.js";

const isTyping = (target) => target.matches("input:not([type=checkbox], [type=radio]), textarea, select");

// A held or doubled key must not decide twice.
let leaving = false;
addEventListener("pageshow", (event) => {
  leaving = false;
  // After Back, a browser may show the page as it was left. It is asked for again, unless it holds typed text.
  if (event.persisted && !document.querySelector("[data-dirty]")) location.reload();
});

addEventListener("submit", ({ target }) => {
  if (target.matches("[data-marks]")) leaving = true;
});

addEventListener("keydown", (event) => {
  if (event.key === "Escape") document.activeElement.blur();
  if (leaving || event.repeat || event.ctrlKey || event.metaKey || event.altKey || isTyping(event.target)) return;
  if (markRow(event.key.toLowerCase())) return event.preventDefault();
  const control = document.querySelector(`[data-key="${CSS.escape(event.key.toLowerCase())}"]`);
  if (!control) return;
  event.preventDefault();
  if (control.matches("input")) return control.focus();
  leaving = !control.matches("summary, [type=button]");
  control.click();
});

for (const all of document.querySelectorAll("[data-all]")) {
  all.hidden = false;
  all.addEventListener("change", () => {
    for (const box of all.closest("table").querySelectorAll("tbody [type=checkbox]:enabled")) box.checked = all.checked;
  });
}

for (const form of document.querySelectorAll("[data-guard]")) {
  form.addEventListener("input", () => form.setAttribute("data-dirty", ""));
  form.addEventListener("submit", () => form.removeAttribute("data-dirty"));
}
addEventListener("beforeunload", (event) => {
  if (!document.querySelector("[data-dirty]")) return;
  event.preventDefault();
  leaving = false; // the person may choose to stay
});

// One double click must not send a form twice, nor press the same button on a next page that came quickly.
addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("button")) event.preventDefault();
});
const DOUBLE_CLICK_MS = 1000;
let lastSent = { form: undefined, at: 0 };
addEventListener("submit", (event) => {
  if (event.submitter?.formMethod === "dialog") return;
  const repeated = lastSent.form === event.target && event.timeStamp - lastSent.at < DOUBLE_CLICK_MS;
  if (repeated) event.preventDefault();
  else lastSent = { form: event.target, at: event.timeStamp };
});

const REFRESH_MS = 1000;
const PATIENCE_MS = 10_000;

async function freshRegion() {
  try {
    const response = await fetch(location.href, { signal: AbortSignal.timeout(PATIENCE_MS) });
    return new DOMParser().parseFromString(await response.text(), "text/html").querySelector("#live");
  } catch {
    return null;
  }
}

async function refresh() {
  const region = document.querySelector("#live[data-live]");
  if (!region) return;
  const fresh = await freshRegion();
  document.querySelector("#offline")?.toggleAttribute("hidden", !!fresh);
  region.toggleAttribute("inert", !fresh);
  const focused = document.activeElement.id;
  if (fresh && fresh.outerHTML !== region.outerHTML && !region.matches(":active")) {
    region.replaceWith(fresh);
    document.getElementById(focused)?.focus({ preventScroll: true });
  }
  setTimeout(refresh, REFRESH_MS);
}
setTimeout(refresh, REFRESH_MS / 2);
