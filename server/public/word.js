// Fills in what the corpus shows of a word, where the page did not wait for it.
const waiting = document.querySelector("#corpus [data-wait]");
if (waiting) {
  waiting.hidden = true;
  const response = await fetch(waiting.href).catch(() => undefined);
  const page = new DOMParser().parseFromString((await response?.text()) ?? "", "text/html");
  const found = page.querySelector("#corpus");
  if (found) document.querySelector("#corpus").replaceWith(found);
  else waiting.hidden = false;
}
