// Fills in the part of a page that takes long, where the page did not wait for it.
const waiting = document.querySelector("[data-slow] [data-wait]");
if (waiting) {
  waiting.hidden = true;
  const response = await fetch(waiting.href).catch(() => undefined);
  const page = new DOMParser().parseFromString((await response?.text()) ?? "", "text/html");
  const found = page.querySelector("[data-slow]");
  if (found) document.querySelector("[data-slow]").replaceWith(found);
  else waiting.hidden = false;
}
