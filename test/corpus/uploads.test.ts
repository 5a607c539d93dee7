import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { file, folder } from "../support/cleanup.js";
import { lexwright } from "../support/programs.js";
import { served } from "../support/site.js";
import { addText, emptyWorkspace } from "../support/workspace.js";
import { send, settled, upload } from "./read.js";

const numbered = (count) => Array.from({ length: count }, (_, at) => [`${at}.txt`, `We took on ${at} clerks.`]);
const BAD = ["bad.txt", "%PDF-1.4"];

test("an upload that a restart cuts short is finished, and reported whole", async () => {
  const first = emptyWorkspace();
  const site = await served(first);
  const add = first.corpus.add.bind(first.corpus);
  const stopped = new Promise((resolve) => {
    first.corpus.add = async (incoming, ...rest) => {
      if (incoming.name !== "1.txt") return add(incoming, ...rest);
      resolve(await site.close());
      throw new Error("Terminating worker thread");
    };
  });
  await send(site, [BAD, ...numbered(3)], { name: "news" });
  await stopped;
  expect(first.corpus.list()).toMatchObject([{ files: 1 }]);

  const second = emptyWorkspace({}, first.directory);
  const page = await settled(await served(second));
  expect(page).toMatch(
    /bad.txt: this is a PDF.*1 file could not be added. 3 files \(3 sentences, 15 words\) added to "news"/,
  );
  expect(second.corpus.list()).toMatchObject([{ name: "news", files: 3 }]);
  expect(readdirSync(join(first.directory, "incoming"))).toEqual([]);
});

test("a failure that nobody has seen is still told after a restart, and only once", async () => {
  const workspace = emptyWorkspace();
  const site = await served(workspace);
  await send(site, [BAD, ...numbered(1)]);
  await expect.poll(() => workspace.corpus.list()).toHaveLength(1);
  await site.close();
  expect(await settled(await served(workspace))).toContain("bad.txt: this is a PDF");
  expect(await settled(await served(workspace))).not.toContain("bad.txt");
});

test("a batch has one notice, below its failure", async () => {
  const site = await served(emptyWorkspace());
  await upload(site, [...numbered(12), BAD], { name: "news" });
  const { html, text } = await site.get("/corpora");
  expect(html.match(/class="(problem|notice)">\s*<span><b>/g).map((it) => it.split('"')[1])).toEqual([
    "problem",
    "notice",
  ]);
  expect(text).toContain('11.txt: 1 sentence, 5 words added to "news"');
  expect(await upload(site, [["0.txt", "We took on 0 clerks.\nWe left."], ...numbered(3).slice(1)])).toContain(
    "0.txt replaced an earlier version. 2 files were already in.",
  );
});

test("adding to a corpus that is not in use says that it will not be searched", async () => {
  const workspace = emptyWorkspace();
  const site = await served(workspace);
  expect(await upload(site, numbered(1), { name: "old" })).not.toContain("will not be searched");
  await addText(workspace, "We left.", "new");
  await workspace.corpus.call("chooseCorpora", ["new"]);
  const warning = '"old" is not in use, so it will not be searched';
  expect(await upload(site, [["b.txt", "We came."]], { name: "old" })).toContain(warning);
  const args = ["corpus", "add", file("c.txt", "We ran."), "--name", "old", "--workspace", workspace.directory];
  expect((await lexwright(args)).stderr).toContain(warning);
});

test("WordNet's examples are brought back from the page, and by the command", async () => {
  const workspace = emptyWorkspace();
  const site = await served(workspace);
  const offer = "Add WordNet's example sentences";
  expect((await site.get("/corpora")).text).toContain(offer);
  await site.post("/corpora/wordnet");
  expect(await settled(site)).not.toContain(offer);
  await workspace.corpus.call("removeCorpus", "wordnet");
  await lexwright(["corpus", "add-wordnet", "--workspace", workspace.directory]);
  expect((await workspace.corpus.call("search", "take on", { limit: 1 })).hits).toMatchObject([{ corpus: "wordnet" }]);
});

test("a flag in a file's name is not taken for advice", async () => {
  const { stderr } = await lexwright(["corpus", "add", file("a--format b.txt", "%PDF-1.4"), "--workspace", folder()]);
  expect(stderr).toContain("PDF document");
  expect(stderr).not.toContain("For this file alone");
});
