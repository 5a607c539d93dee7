// Shows the difference under the form, and again when a box is ticked. Without scripts a button leads to it.
const form = document.querySelector("form[action^='/exports']");
const preview = document.querySelector("#preview");
const button = document.querySelector("#preview-button");
let latest;

async function show() {
  latest?.abort();
  latest = new AbortController();
  const { signal } = latest;
  preview.hidden = false;
  button.hidden = true;
  preview.textContent = "Comparing with the import…";
  try {
    const response = await fetch(`/exports/changes?${new URLSearchParams(new FormData(form))}`, { signal });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    preview.replaceChildren(...page.querySelector("#preview").childNodes);
  } catch {
    if (signal.aborted) return;
    preview.hidden = true;
    button.hidden = false;
  }
}

form.addEventListener("change", show);
show();
