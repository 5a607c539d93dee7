// Keeps a list's ticks while its pages are turned and its filter changes, for as long as the browser's tab is open.
// A form names its boxes in `data-ticks`, and the form that uses the ticks up names them in `data-spends-ticks`.

const keyOf = (name) => `ticks ${name}`;
const stored = (name) => new Set(JSON.parse(sessionStorage.getItem(keyOf(name)) ?? "[]"));

function keepTicks(form) {
  const name = form.dataset.ticks;
  const boxes = [...form.querySelectorAll(`[type=checkbox][name="${name}"]:enabled`)];
  const elsewhere = form.appendChild(document.createElement("span"));
  const status = form.querySelector("[data-ticked]");

  function show() {
    const ticked = stored(name);
    status.hidden = ticked.size === 0;
    const total = ticked.size;
    for (const box of boxes) box.checked = ticked.delete(box.value);
    status.querySelector("span").textContent =
      `${total} ticked${ticked.size ? `, ${ticked.size} not on this page` : ""}`;
    const fields = [...ticked].map((value) =>
      Object.assign(document.createElement("input"), { type: "hidden", name, value }),
    );
    elsewhere.replaceChildren(...fields);
  }

  function store() {
    const ticked = stored(name);
    for (const { checked, value } of boxes) ticked[checked ? "add" : "delete"](value);
    sessionStorage.setItem(keyOf(name), JSON.stringify([...ticked]));
    show();
  }

  const all = form.querySelector(".tick-all");
  all?.removeAttribute("hidden");
  all?.addEventListener("change", ({ target }) => {
    for (const box of boxes) box.checked = target.checked;
  });
  form.addEventListener("change", store);
  status.querySelector("button").addEventListener("click", () => {
    sessionStorage.removeItem(keyOf(name));
    form.reset();
    show();
  });
  addEventListener("pageshow", (event) => event.persisted && show());
  // A box may have been ticked before this script ran.
  const early = boxes.filter(({ checked }) => checked);
  show();
  for (const box of early) box.checked = true;
  store();
}

for (const form of document.querySelectorAll("[data-ticks]")) keepTicks(form);

for (const form of document.querySelectorAll("[data-spends-ticks]"))
  form.addEventListener("submit", ({ submitter }) => {
    if (!submitter?.matches("[data-keeps-ticks]")) sessionStorage.removeItem(keyOf(form.dataset.spendsTicks));
  });
