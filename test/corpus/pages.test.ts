import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { describe, expect, test } from "vitest";
import { file } from "../support/cleanup.js";
import { chromiumPath, openBrowser, served } from "../support/site.js";
import { addText, starterWorkspace } from "../support/workspace.js";

const axe = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

describe.skipIf(!chromiumPath)("the corpus pages in Chromium", async () => {
  const workspace = starterWorkspace();
  await addText(workspace, "We left early.", "older");
  const page = chromiumPath && (await (await openBrowser()).newPage({ baseURL: (await served(workspace)).url }));
  const press = (name) => page.getByRole("button", { name }).first().click();
  const follow = (name) => page.getByRole("link", { name }).first().click();
  const upload = async (name, content) => {
    await page.goto("/corpora");
    await page.getByLabel("Files").setInputFiles(file(name, content));
    await press("Upload");
  };
  const faults = async () => (await page.evaluate(`${axe}; axe.run()`)).violations.map(({ id }) => id);

  test("an upload shows its format and first sentences, and is read again from another column", async () => {
    await upload("pairs.csv", "id,text,reply\n1,The mill took on <six> weavers.,They gave up at last.\n");
    await page.getByText("was read as a table (CSV or TSV), with the text in column “text”").waitFor();
    await page.getByText("The mill took on <six> weavers.").waitFor();
    await follow("See more");
    expect(await faults()).toEqual([]);
    await page.getByLabel("text column").fill("reply");
    await press("Read again");
    await page.getByText("They gave up at last.").waitFor();
    expect(await faults()).toEqual([]);
  });

  test("a refusal names the form's field, not a flag", async () => {
    await upload("two.csv", "first,second\nWe left at once.,They came at last.\n");
    expect(await page.getByText("several columns").textContent()).toContain("under “A table's text column”: 1");
  });

  test("removal asks first", async () => {
    await page.goto("/corpora/files?corpus=pairs");
    expect(await faults()).toEqual([]);
    await follow("Remove pairs.csv");
    expect([await faults(), workspace.corpus.list().length]).toEqual([[], 2]);
    await press("Remove");
    await page.waitForURL("/corpora");
    expect(workspace.corpus.list().map(({ name }) => name)).toEqual(["older"]);
  });

  test("the form for reading again shows how the file was read, and keeps that", async () => {
    const path = file("menu.txt", Buffer.from("text,reply\nWe left at once.,The caf\xe9 was shut.\n", "latin1"));
    const options = { corpus: "menu", format: "table", column: "reply", encoding: "iso-8859-15" };
    const { hash } = await workspace.corpus.add({ path, name: "menu.txt" }, options, () => {});
    await page.goto(`/corpora/files/${hash}`);
    const values = ["Format", "text column", "Encoding"].map((label) => page.getByLabel(label).inputValue());
    expect(await Promise.all(values)).toEqual(["table", "reply", "iso-8859-15"]);
    await press("Read again");
    await page
      .getByText("read again as a table (CSV or TSV), with the text in column “reply”, in iso-8859-15")
      .waitFor();
    expect(workspace.corpus.firstSentences(workspace.corpus.file(hash), 9)).toEqual(["The café was shut."]);
    await workspace.corpus.call("removeCorpus", "menu");
  });

  test("a changed tick outlasts the refreshing of the list during an upload", async () => {
    const { corpus } = workspace;
    const add = corpus.add.bind(corpus);
    const ticked = new Promise((resolve) => {
      page.exposeFunction("letUploadGoOn", resolve);
    });
    corpus.add = (...values) => ticked.then(() => add(...values));
    await upload("added.txt", "We came late.");
    await page.getByLabel("Use older").uncheck();
    await page.evaluate("letUploadGoOn()");
    await page.getByLabel("Use added").waitFor();
    await press("Use the ticked");
    await expect.poll(() => corpus.list()).toMatchObject([{ chosen: true }, { name: "older", chosen: false }]);
  });
});
