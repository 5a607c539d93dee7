// Every page works without this file. It adds keys, tick-all, a warning for unsaved text, and live progress.

const isTyping = (target) => target.matches("input:not([type=checkbox]), textarea, select");

// A held or doubled key must not decide twice.
let leaving = false;
addEventListener("pageshow", () => {
  leaving = false;
});

addEventListener("keydown", (event) => {
  if (event.key === "Escape") document.activeElement.blur();
  if (leaving || event.repeat || event.ctrlKey || event.metaKey || event.altKey || isTyping(event.target)) return;
  const control = document.querySelector(`[data-key="${CSS.escape(event.key.toLowerCase())}"]`);
  if (!control) return;
  event.preventDefault();
  if (control.matches("input")) return control.focus();
  leaving = true;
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
  if (document.querySelector("[data-dirty]")) event.preventDefault();
});

async function refresh() {
  const region = document.querySelector("#live[data-live]");
  if (!region) return;
  try {
    const page = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
    const fresh = page.querySelector("#live");
    const focused = document.activeElement.id;
    if (fresh && fresh.outerHTML !== region.outerHTML && !region.matches(":active")) {
      region.replaceWith(fresh);
      document.getElementById(focused)?.focus({ preventScroll: true });
    }
  } finally {
    setTimeout(refresh, 1000);
  }
}
setTimeout(refresh, 500);
