// Completes the names of concepts and roles in fields that have data-complete. The forms work without it.

/** The name that is being typed is the last one in its field. It may have spaces: "work role". */
function splitAtLastName(text) {
  const [before] = /^(?:.*(?:[,;:]|\b(?:not|or) ))?[\s@]*/i.exec(text);
  return { before, name: text.slice(before.length) };
}

async function namesFor(input, name) {
  const query = new URLSearchParams({ q: name, concept: input.form.elements.concept?.value ?? "" });
  const response = await fetch(`/api/${input.dataset.complete}?${query}`).catch(() => undefined);
  return response?.ok ? response.json() : [];
}

/** A browser shows only the options that have the typed text in their value or their label. */
function optionFor(typed, value, note) {
  const isShown = value.toLowerCase().includes(typed.toLowerCase());
  return new Option(isShown ? note : `for “${typed}” ${note}`, value);
}

const list = Object.assign(document.createElement("datalist"), { id: "completions" });
document.body.append(list);

async function suggest({ target: input, type }) {
  if (!input.matches("input[data-complete]")) return;
  if (type === "focusin") list.replaceChildren();
  input.setAttribute("list", list.id);
  const typed = input.value;
  const { before, name } = splitAtLastName(typed);
  const names = await namesFor(input, name);
  if (input.value === typed && input === document.activeElement)
    list.replaceChildren(...names.map(({ name, note }) => optionFor(typed, before + name, note)));
}

for (const event of ["focusin", "input"]) addEventListener(event, suggest);
