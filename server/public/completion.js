// Completes the names of concepts and roles in fields that have data-complete. The forms work without it.

/** The name that is being typed is the last one in its field. */
function splitAtLastName(text) {
  const start = text.search(/[^\s,@]*$/);
  return { before: text.slice(0, start), name: text.slice(start) };
}

async function namesFor(input, name) {
  const query = new URLSearchParams({ q: name, concept: input.form.elements.concept?.value ?? "" });
  const response = await fetch(`/api/${input.dataset.complete}?${query}`).catch(() => undefined);
  return response?.ok ? response.json() : [];
}

async function suggest(input) {
  const typed = input.value;
  const { before, name } = splitAtLastName(typed);
  const names = await namesFor(input, name);
  if (input.value === typed)
    input.list.replaceChildren(...names.map(({ name, note }) => new Option(note, before + name)));
}

for (const [at, input] of document.querySelectorAll("input[data-complete]").entries()) {
  const list = Object.assign(document.createElement("datalist"), { id: `completions-${at}` });
  document.body.append(list);
  input.setAttribute("list", list.id);
  for (const event of ["focus", "input"]) input.addEventListener(event, () => suggest(input));
}
