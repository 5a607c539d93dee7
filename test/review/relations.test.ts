import { expect, test } from "vitest";
import { cloneSense } from "../../lexicon/clone.js";
import { withOppositeEnd } from "../../lexicon/scale.js";
import { parseSense } from "../../lexicon/sense.js";
import { decidedEntries } from "../../review/decided.js";
import { decide } from "../../review/decisions.js";
import { editEntry } from "../../review/edit.js";
import { getEntry } from "../../review/entries.js";
import { saveFinding } from "../../review/evidence.js";
import { otherMeanings } from "../../review/move.js";
import { tasksOf } from "../../runs/report.js";
import { served, unescaped } from "../support/site.js";
import { pending, starterWorkspace } from "../support/workspace.js";

/** A candidate that a run without a model left to be looked at. */
function found({ lexicon }, seed, pattern, evidence) {
  const clone = cloneSense(lexicon.get(seed), pattern);
  return saveFinding(lexicon, {
    status: "worth-a-look",
    reason: "",
    run: 1,
    task: seed,
    evidence: { status: "worth-a-look", sources: ["wordnet"], verdicts: [], model: "none", ...evidence },
    body: { ...clone, PROVENANCE: { ...clone.PROVENANCE, model: "none" } },
  }).entry;
}
const linkNamed = (html, name) => unescaped(new RegExp(`href="([^"]+)">${name}`).exec(html)[1]);

test("a candidate's relation shows in all three ways to review, until it is approved", async () => {
  const workspace = starterWorkspace();
  const entries = Object.entries({
    "imbibe X": "same",
    "gulp X": "narrower",
    "consume X": "wider",
    "toast X": "unrelated",
  }).map(([pattern, relation]) => found(workspace, "DRINK-V1", pattern, { relation }));
  const site = await served(workspace);
  const relationsOn = async (path) => (await site.get(path)).text.match(/seems \w+/g) ?? [];
  for (const path of ["/entries", "/entries/by-seed"])
    expect(await relationsOn(`${path}?status=worth-a-look`)).toEqual([
      "seems narrower",
      "seems wider",
      "seems unrelated",
    ]);
  expect((await site.get(`/entries/${entries[2].id}`)).text).toMatch(/seems wider.*A wider meaning may suit it/);
  decide(workspace.lexicon, "ada", "approve", [entries[2]]);
  expect(await relationsOn(`/entries/${entries[2].id}`)).toEqual([]);
});

test("a narrower verb's page starts one run to find what it adds", async () => {
  const workspace = starterWorkspace();
  const { id } = found(workspace, "CLEAN-V1", "mop X", { relation: "narrower" });
  const site = await served(workspace);
  expect((await site.get(`/entries/${id}`)).text).toContain("Find what it adds");
  const started = await Promise.all([1, 2].map(() => site.post(`/entries/${id}/narrowing`)));
  expect(started.map(({ path }) => path)).toEqual(["/runs/1", "/runs/1"]);
  await expect.poll(() => tasksOf(workspace.db, 1)[0].status).toBe("done");
  const [candidate] = tasksOf(workspace.db, 1)[0].outcome.candidates;
  expect(getEntry(workspace.db, candidate.entry)).toMatchObject({ pattern: "mop X", proposes: "addition" });
});

test("a narrower noun's page leads to a form that gives it a concept of its own", async () => {
  const workspace = starterWorkspace();
  const { id } = found(workspace, "SOFA-N1", "love seat", {
    relation: "narrower",
    gloss: "small sofa that seats two people",
  });
  const site = await served(workspace);
  expect((await site.post(`/entries/${id}/narrowing`)).text).toContain("Only a verb adds a property");
  const page = await site.get(`/entries/${id}`);
  expect(page.text).toContain("WordNet has “small sofa that seats two people”.");
  const { html } = await site.get(linkNamed(page.html, "Give it a concept"));
  const fields = Object.fromEntries(
    [...html.matchAll(/name="(concept|parent)" value="([^"]*)"/g)].map((it) => it.slice(1)),
  );
  const [, definition] = /name="definition"[^>]*>([^<]*)/.exec(html);
  await site.post(`/entries/${id}/edit`, `${new URLSearchParams({ ...fields, definition })}&then=approve`);
  expect(workspace.lexicon.refresh().ontology.find("LOVE-SEAT")).toMatchObject({
    isa: ["@SOFA"],
    def: "small sofa that seats two people",
  });
});

test("sources and dictionaries are named, and a dictionary's example is shown once", async () => {
  const workspace = starterWorkspace();
  const [gloss, sentence] = ["gather or collect", "They pick up our trash twice a week."];
  const tried = { sentence, spans: [], source: "the dictionary's example", lessons: [], same: null, score: null };
  const untried = found(workspace, "LIFT-V1", "pick up X", { gloss, sources: ["model", "thesaurus", "wordnet"] });
  const withVerdict = found(workspace, "CARRY-V1", "pick up X", { gloss, verdicts: [tried] });
  const single = found(workspace, "CLOSE-V1", "extinguish X", { gloss: "make a fire or light stop burning" });
  const site = await served(workspace);
  const textOf = async ({ id }) => (await site.get(`/entries/${id}`)).text;
  expect(await textOf(untried)).toContain(`WordNet has “${gloss}”, as in ${sentence}`);
  expect(await textOf(untried)).toContain("Proposed by the model, the thesaurus and WordNet for LIFT-V1");
  expect((await textOf(withVerdict)).split(sentence)).toHaveLength(2);
  expect(await textOf(single)).toContain("The thesaurus has “make a fire or light stop burning”.");
});

test("an adjective that was cloned from its opposite says so, and is no example of sameness", async () => {
  const workspace = starterWorkspace();
  const { lexicon, db } = workspace;
  const opposite = (clone) => withOppositeEnd(parseSense(clone));
  const [rude, civil] = [
    pending(workspace, "POLITE-ADJ1", "rude", 0.8, opposite),
    pending(workspace, "POLITE-ADJ1", "civil"),
  ];
  const site = await served(workspace);
  expect((await site.get(`/entries/${rude.id}`)).text).toMatch(
    /no synonym of its seed “polite”.* low end of POLITENESS/,
  );
  for (const path of ["/entries", "/entries/by-seed", "/seeds/POLITE-ADJ1"])
    expect((await site.get(path)).text.match(/\S+ opposite of its seed/g)).toEqual(["0.2 opposite of its seed"]);
  decide(lexicon, "ada", "approve", [rude, civil]);
  expect(decidedEntries(db, "ADJ").map(({ pattern }) => pattern)).toEqual(["civil"]);
  editEntry(lexicon, "ada", { id: rude.id }, { filler: "0.7" });
  expect(getEntry(db, rude.id).proposes).toBe("");
});

test.each([
  ["SOFA-N1", "attorney", "LAWYER"],
  ["POOR-ADJ1", "inexpensive", "COSTLINESS"],
])("a wrong clone of %s, %s, is offered %s by WordNet", (seed, word, concept) => {
  const workspace = starterWorkspace();
  const [offer] = otherMeanings(workspace.lexicon, pending(workspace, seed, word));
  expect(offer).toMatchObject({ sense: { meaning: { concept } }, why: expect.stringMatching(/^WordNet has/) });
});
