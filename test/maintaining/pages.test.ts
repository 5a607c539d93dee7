import { expect, test } from "vitest";
import { editSense } from "../../review/edit.js";
import { served, unescaped } from "../support/site.js";
import { addText } from "../support/workspace.js";
import { maintained } from "./support.js";

async function opened() {
  const lexicon = maintained();
  return { ...lexicon, site: await served(lexicon.workspace) };
}

/** Sends the hidden fields of a page's form, with some that are typed. */
function submit(site, { html }, action, typed = {}) {
  const [form] = new RegExp(`<form[^>]*method="post" action="${action}".*?</form>`, "s").exec(html);
  const hidden = [...form.matchAll(/type="hidden" name="(\w+)" value="([^"]*)"/g)].map(([, name, value]) => [
    name,
    unescaped(value),
  ]);
  return site.post(action, { ...Object.fromEntries(hidden), ...typed });
}

test("the Lexicon page filters, and says why it finds nothing", async () => {
  const { site } = await opened();
  expect((await site.get("/words?concept=work&sort=-word")).text).toMatch(/3 senses.*TAKE-V1.*EMPLOY-V10.*also engage/);
  expect((await site.get("/words?concept=wurk")).text).toContain("The ontology has no concept WURK.");
  expect((await site.get("/words?lacking=uses")).text).toContain("No corpus is chosen");
  expect(await site.get("/words?since=yesterday")).toMatchObject({
    status: 422,
    text: expect.stringContaining("give a day"),
  });
  expect((await site.get("/words?q=%3Cscript%3E")).html).not.toContain("<script>");
});

test("a concept's page has its synonyms, and the senses and concepts that mention it", async () => {
  const { site } = await opened();
  expect((await site.get("/concepts/HIRE")).text).toContain("Words for it V employ X engage X take on X");
  expect((await site.get("/concepts/FIRM")).text).toMatch(
    /1 sense means it.*SMALL_FIRM-N1.*1 other sense mentions it.*EMPLOY-V2/,
  );
  expect((await site.get("/concepts/BOSS")).text).toContain("1 concept mentions it WORK agent");
  expect((await site.get("/concepts?lacking=words")).text).toContain("3 concepts");
});

test("a word's page has its frequency, collocates and lines", async () => {
  const { site, workspace } = await opened();
  await addText(workspace, "The mill took on weavers.\nWe took on two more cooks.\nShe takes a nap.\n");
  expect((await site.get("/words/take?wait=1")).text).toMatch(
    /3 sentences.*Collocates.*take on 2.*Best lines.*The mill took on weavers/,
  );
}, 60_000);

test("many senses are retired from a preview, which is shown again if it is stale, and can be looked up", async () => {
  const { site, lexicon, found } = await opened();
  const preview = await site.get("/bulk?concept=HIRE&action=retire&preview=1");
  expect(preview.text).toContain("2 senses would leave the lexicon");
  expect((await site.post("/bulk", { concept: "HIRE", action: "retire" })).status).toBe(422);
  editSense(lexicon, "bob", "TAKE-V1", { definition: "to recruit" });
  const stale = await submit(site, preview, "/bulk", { reason: "out of scope" });
  expect([stale.status, found({ concept: "HIRE" }).length]).toEqual([409, 2]);
  expect(stale.html).toContain('value="out of scope"');
  await submit(site, stale, "/bulk", { reason: "out of scope" });
  expect(found({ concept: "HIRE" })).toEqual([]);
  expect((await site.get("/words?q=take")).text).toContain("and 1 retired");
  expect((await site.get("/retired?q=take")).text).toMatch(/TAKE-V1 HIRE to recruit out of scope/);
  await submit(site, await site.get("/senses/TAKE-V1"), "/senses/TAKE-V1/restoration");
  expect(found({ concept: "HIRE" })).toEqual(["TAKE-V1"]);
});

test("a cause of faults is fixed from its preview, or dismissed", async () => {
  const { site, found } = await opened();
  expect((await site.get("/faults")).text).toContain("3 faults with 2 causes");
  const preview = await site.get("/faults/cause?key=missing:TEEZE&fix=0&name=deal");
  expect(preview.text).toContain("2 senses would change. It clears 2 faults.");
  await submit(site, preview, "/faults/fixes");
  const cause = await site.get("/faults/cause?key=role:DEAL:PATH&fix=0");
  expect(cause.text).toContain("would gain the row PATH sem ALL");
  expect((await submit(site, cause, "/faults/dismissals", { reason: "a metaphor" })).text).toContain(
    "No fault was found. 1 dismissed",
  );
  expect([found({ fault: "any" }), (await site.get("/faults/dismissed")).text]).toEqual([
    [],
    expect.stringContaining("a metaphor"),
  ]);
});
