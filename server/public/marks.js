// The screen of a seed's candidates has one current row. A key marks it and moves on, and the last mark saves.
// The tab remembers the marks, so that they are still there after an edit, a move or an undo.

const form = document.querySelector("[data-marks]");
const rows = [...(form?.querySelectorAll("fieldset") ?? [])];
const choiceIn = (row) => row.querySelector("input:checked");
const causeIn = (row) => row.querySelector("select");
const isUnmarked = (row) => !choiceIn(row);

let current;
/** The marked rows, in the order in which they were marked. */
let marked = [];

const storeOf = (stage) => `marks ${stage} ${form.dataset.marks}`;
const stored = (stage) => JSON.parse(sessionStorage.getItem(storeOf(stage)) ?? "[]");
const written = (row) => ({ ...row.dataset, choice: choiceIn(row).value, cause: causeIn(row).value });

function moveTo(row) {
  if (!row) return;
  current?.classList.remove("current");
  current = row;
  row.classList.add("current");
  row.scrollIntoView({ block: "nearest" });
}

function remember() {
  sessionStorage.setItem(storeOf("open"), JSON.stringify(marked.map(written)));
  form.toggleAttribute("data-dirty", marked.length > 0);
}

function mark(row, choice, cause = "") {
  row.querySelector(`input[value="${choice}"]`).checked = true;
  causeIn(row).value = cause;
  marked = [...marked.filter((other) => other !== row), row];
  remember();
}

function takeBackMark() {
  const row = marked.pop();
  choiceIn(row).checked = false;
  causeIn(row).value = "";
  remember();
  moveTo(row);
}

/** A mark is for the version that was seen. An undo raises the version, and brings back the marks that were saved. */
function restore() {
  const isUndone = "undone" in form.dataset && stored("open").length === 0;
  const marks = stored(isUndone ? "saved" : "open");
  for (const { entry, version, choice, cause } of marks) {
    const row = rows.find(({ dataset }) => dataset.entry === entry && (isUndone || dataset.version === version));
    if (row) mark(row, choice, cause);
  }
  sessionStorage.removeItem(storeOf("saved"));
  if (isUndone && marked.length === rows.length) takeBackMark();
  else moveTo(rows.find(isUnmarked) ?? rows[0]);
}

/** What a key marks: a choice of the row, or a cause for rejecting it. */
function markWith(control) {
  if (control.matches("option")) mark(current, "reject", control.value);
  else mark(current, control.value);
  const next = rows.slice(rows.indexOf(current)).find(isUnmarked) ?? rows.find(isUnmarked);
  if (next) moveTo(next);
  else form.requestSubmit();
}

/** Returns whether the key was one of this screen's. */
export function markRow(key) {
  if (!current) return false;
  const step = { arrowup: -1, backspace: -1, arrowdown: 1 }[key];
  const control = current.querySelector(`[data-mark="${CSS.escape(key)}"]`);
  if (step) moveTo(rows[rows.indexOf(current) + step]);
  else if (key === "u" && marked.length > 0) takeBackMark();
  else if (!control) return false;
  else if (control.matches("a")) control.click();
  else markWith(control);
  return true;
}

/** The rows that are held back stay for the reviewer to mark. */
function approveTheRest() {
  const rest = rows.filter((row) => isUnmarked(row) && "bulk" in row.dataset);
  for (const row of rest) mark(row, "approve");
  const held = rows.find(isUnmarked);
  if (held) moveTo(held);
  else form.requestSubmit();
}

function start() {
  for (const row of rows) {
    row.addEventListener("click", () => moveTo(row));
    row.addEventListener("change", () => mark(row, choiceIn(row).value, causeIn(row).value));
  }
  const rest = form.querySelector("[data-approve-rest]");
  rest.hidden = false;
  rest.addEventListener("click", approveTheRest);
  const undo = form.querySelector("[data-undo]");
  undo.hidden = false;
  undo.addEventListener("click", (event) => {
    if (marked.length === 0) return;
    event.preventDefault();
    takeBackMark();
  });
  form.addEventListener("submit", () => {
    sessionStorage.setItem(storeOf("saved"), JSON.stringify(marked.map(written)));
    sessionStorage.removeItem(storeOf("open"));
    form.removeAttribute("data-dirty");
  });
  // Only closing the tab would lose the marks.
  addEventListener("click", ({ target }) => {
    if (target.closest("a, form:not([data-marks]) button")) form.removeAttribute("data-dirty");
  });
  restore();
}

if (form) start();
