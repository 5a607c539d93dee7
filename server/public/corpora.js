// During an upload the list of corpora is replaced every second. This keeps the ticks that were changed and not yet saved.

const changed = new Map();

addEventListener("change", ({ target }) => {
  if (target.name === "chosen") changed.set(target.value, target.checked);
});

new MutationObserver(() => {
  for (const box of document.querySelectorAll("[name=chosen]")) box.checked = changed.get(box.value) ?? box.checked;
}).observe(document.querySelector("#live").parentElement, { childList: true });
