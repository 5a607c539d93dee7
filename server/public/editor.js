// The editing forms work without this file. It previews each change at once, and keeps typed text across tabs and Back.

// A previewed or refused form is the answer to a POST, which Back would offer to send again.
history.replaceState(null, "", location.href);

const form = document.querySelector("form[data-previews]");
let edits = 0;

async function previewPage() {
  const body = new URLSearchParams(new FormData(form));
  body.set("preview", "1");
  const response = await fetch(form.getAttribute("action"), { method: "POST", body });
  // A form that has to be merged is left for the buttons, which bring back the whole page.
  if (response.status === 409 || response.redirected) return undefined;
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

/** A part of the form with data-follows="pattern" is made afresh when the pattern changes, unless it is in use. */
function show(page, changed) {
  const following = [...form.querySelectorAll(`[data-follows~="${CSS.escape(changed)}"]`)];
  for (const part of following.filter((one) => !one.contains(document.activeElement))) {
    const fresh = page.getElementById(part.id);
    if (fresh) part.replaceChildren(...fresh.childNodes);
  }
  const [problem, preview] = [page.querySelector("main > .problem"), page.getElementById("preview")];
  document.getElementById("preview").replaceChildren(...(problem ? [problem] : []), ...(preview?.childNodes ?? []));
  document.querySelector("main > .problem")?.remove();
}

form?.addEventListener("input", () => edits++);
form?.addEventListener("change", async ({ target }) => {
  const asked = ++edits;
  const page = await previewPage().catch(() => undefined);
  if (page && asked === edits) show(page, target.name);
});

for (const tab of document.querySelectorAll("a[data-carries]")) {
  tab.addEventListener("click", () => {
    const address = new URL(tab.href);
    for (const [name, value] of new FormData(form))
      if (tab.dataset.carries.split(" ").includes(name)) address.searchParams.set(name, value);
    tab.href = address;
    form.removeAttribute("data-dirty");
  });
}
