import { describe, expect, test } from "vitest";
import { fieldsOf } from "../../lexicon/editing/fields.js";
import { parseSense } from "../../lexicon/sense.js";
import { decide } from "../../review/decisions.js";
import { editEntry } from "../../review/edit.js";
import { entriesWithWords, getEntry } from "../../review/entries.js";
import { lastDecision } from "../../review/history.js";
import { teach } from "../../review/teach.js";
import { undo } from "../../review/undo.js";
import { GAP_KINDS, listGaps } from "../../runs/domain/list.js";
import { SENTENCE_SHARE } from "../../runs/domain/read-sample.js";
import { lastSurvey, surveyed } from "../../runs/domain/survey.js";
import { folder } from "../support/cleanup.js";
import { scriptedEndpoint, sensible } from "../support/endpoint.js";
import { served, unescaped } from "../support/site.js";
import { addText, pending, run, starterWorkspace, variablesFor } from "../support/workspace.js";

const TEXT = [
  "She buffed the table.",
  "He buffed the car.",
  "They buffed the floor.",
  "The farmers want a single desk.",
  "The single desk sells the wheat.",
  "Critics attack the single desk.",
  "She hired the clerk.",
].join("\n");

async function opened(variables = { LEXWRIGHT_MODEL: "none" }) {
  const workspace = starterWorkspace(variables);
  await addText(workspace, TEXT);
  return { workspace, site: await served(workspace) };
}

const BUFF = "/gaps/teach?word=buff&category=verb&kind=words&at=0";

/** The senses on a gap's screen, once they are there. */
async function offered(site, path) {
  const senses = async () =>
    [...(await site.get(path)).html.matchAll(/name="opened" value="([^"]+)"/g)].map(([, json]) => unescaped(json));
  await expect.poll(async () => (await senses()).length, { timeout: 20_000 }).toBeGreaterThan(0);
  return senses();
}

const listed = async (workspace, kind = "words") =>
  (await listGaps(workspace, kind, 99, {})).map(({ expression }) => expression);

describe("the screen of a gap", () => {
  test("saves a new kind of a concept with the definition that was typed beside it", async () => {
    const { workspace, site } = await opened();
    const path = "/gaps/teach?word=ottoman&category=noun";
    const sense = (await offered(site, `${path}&search=furniture`)).find((json) => json.includes("newConcept"));
    await site.post(path, { opened: sense, defined: "a low padded seat" });
    expect(workspace.lexicon.ontology.find("OTTOMAN").def).toBe("a low padded seat");
  });

  test("offers the model first for a noun that no dictionary has, and then shows its definition", async () => {
    const script = (question) =>
      question.includes('":') ? sensible(question) : "a long seat for lounging | < furniture";
    const { workspace, site } = await opened(variablesFor(await scriptedEndpoint(script)));
    await addText(workspace, "She slept on the snoozeseat.");
    const [screen, notice] = ["?word=snoozeseat&category=noun", "No dictionary has this word"];
    await offered(site, BUFF);
    expect((await site.get(BUFF)).text).not.toContain(notice);
    const text = async () => (await site.get(`/gaps/teach${screen}`)).text;
    await expect.poll(text, { timeout: 20_000 }).toContain(notice);
    await site.post(`/gaps/ask${screen}`, {});
    await expect.poll(text, { timeout: 20_000 }).toMatch(/a new kind of furniture\s+a long seat for lounging/);
    expect(await text()).not.toContain(notice);
  });

  test("one choice approves the sense with corpus examples and leads on, and its undo brings the gap back", async () => {
    const { workspace, site } = await opened();
    const [first] = await offered(site, BUFF);
    expect(workspace.db.count("SELECT count(*) FROM entries")).toBe(0);
    const next = await site.post(BUFF, { opened: first });
    expect(next.path).toMatch(/^\/gaps\/teach\?word=(?!buff).*did=\d/);
    const { json } = workspace.lexicon.get("BUFF-V1");
    expect([json.LEARNED, json.EX]).toEqual([undefined, expect.stringContaining("buffed the")]);
    expect(await listed(workspace)).not.toContain("buff");
    expect((await site.post(BUFF, { opened: first })).text).toContain("BUFF-V1 has these words and this meaning");

    undo(workspace.lexicon, "ann", lastDecision(workspace.db, await workspace.reviewer()));
    expect(workspace.lexicon.find("BUFF-V1")).toBeUndefined();
    expect(await listed(workspace)).toContain("buff");
    await site.post(BUFF, { opened: first });
    expect(entriesWithWords(workspace.db, "buff").map(({ status }) => status)).toEqual(["approved"]);
  });

  test("a new concept joins the ontology with its noun, and leaves with the undo", async () => {
    const { workspace, site } = await opened();
    const path = "/gaps/teach?word=single+desk&category=noun";
    const senses = await offered(site, `${path}&search=sofa`);
    await site.post(path, { opened: senses.find((json) => json.includes("newConcept")) });
    const { concept } = workspace.lexicon.get("SINGLE_DESK-N1").meaning;
    expect(workspace.lexicon.ontology.parents(concept)).toEqual([workspace.lexicon.get("SOFA-N1").meaning.concept]);
    undo(workspace.lexicon, await workspace.reviewer());
    expect(workspace.lexicon.ontology.find(concept)).toBeUndefined();
  });

  test("a verb becomes a new kind of an event under the typed name, and the undo takes both away", async () => {
    const { workspace, site } = await opened();
    const { lexicon } = workspace;
    const sense = (await offered(site, `${BUFF}&search=hire`)).find((json) => json.includes("newConcept"));
    const refused = await site.post(BUFF, { opened: sense, named: "sofa", defined: "rub to a shine" });
    expect([refused.status, refused.text]).toEqual([422, expect.stringContaining("The name SOFA is taken")]);
    expect(refused.text).toContain("Back to the likeliest meanings");
    expect(refused.html).toMatch(/name="named" value="sofa".*name="defined" value="rub to a shine"/s);

    await site.post(BUFF, { opened: sense, named: "shine up", defined: "rub to a shine" });
    expect(lexicon.ontology.find("SHINE-UP")).toMatchObject({ isa: ["@HIRE"], def: "rub to a shine" });
    expect(fieldsOf(lexicon.get("BUFF-V1"))).toMatchObject({ concept: "SHINE-UP", objectRole: "BENEFICIARY" });
    undo(lexicon, await workspace.reviewer());
    expect([lexicon.ontology.find("SHINE-UP"), lexicon.find("BUFF-V1")]).toEqual([undefined, undefined]);
  });

  test("a verb that is taught with a preposition has a prepositional phrase", async () => {
    const { workspace, site } = await opened();
    const path = "/gaps/teach?word=bind+to+X&category=verb";
    await site.post(path, { opened: (await offered(site, `${path}&like=EMPLOY-V3`))[0] });
    expect(workspace.lexicon.get("BIND-V1").json["SYN-STRUC"].PP).toMatchObject({ "ROOT-WORD": "TO", OBJ: {} });
  });

  test("a verb that the corpus lacks has an object if it can have one", async () => {
    const { site } = await opened();
    const [first] = await offered(site, "/gaps/teach?word=enlist&category=verb&search=hire");
    expect(JSON.parse(first).PROVENANCE.pattern).toBe("enlist X");
  });

  test("a refused edit keeps what was typed beside the lines, and saves nothing", async () => {
    const { workspace, site } = await opened();
    const [first] = await offered(site, BUFF);
    const page = await site.post(BUFF, { opened: first, edited: "1", concept: "NO-SUCH", definition: "rub hard" });
    expect([page.status, page.html]).toEqual([422, expect.stringContaining("<mark>buffed</mark>")]);
    expect(page.text).toContain("rub hard");
    expect(workspace.db.count("SELECT count(*) FROM entries")).toBe(0);
  });

  test("a link from a reading teaches a known word another sense, from that sentence", async () => {
    const { workspace, site } = await opened();
    const { path, text } = await site.get("/inversions?sentence=She+hired+a+car.&word=hire&category=verb");
    expect(text).toMatch(/Your sentence She hired a car.*The lexicon has it as/);
    const [like] = await offered(site, `${path}&like=buy`);
    expect((await site.post(path, { opened: like })).path).toMatch(/^\/reading\?sentence=She\+hired/);
    expect(entriesWithWords(workspace.db, "hire")).toMatchObject([
      { status: "approved", body: { EX: "She hired a car." } },
    ]);
  });

  test("a run's guess leaves Review when another meaning is chosen, and comes back with the undo", async () => {
    const { workspace, site } = await opened();
    await run(workspace, [{ word: "buff", category: "V", sentence: "She buffed the table.", fromCorpus: true }]);
    const waiting = () => entriesWithWords(workspace.db, "buff").filter(({ status }) => /pending|worth/.test(status));
    const before = waiting().map(({ id, status, sense }) => ({ id, status, sense }));
    expect(before).toHaveLength(1);
    const [like] = await offered(site, `${BUFF}&like=buy`);
    await site.post(BUFF, { opened: like });
    expect(waiting()).toEqual([]);
    undo(workspace.lexicon, await workspace.reviewer());
    expect(waiting()).toMatchObject(before);
  });
});

test("teaching approves a waiting entry in place, and does not overrule a rejection", () => {
  const workspace = starterWorkspace();
  const [waiting, rejected] = [
    pending(workspace, "EMPLOY-V3", "rope in X"),
    pending(workspace, "EMPLOY-V3", "sign up X"),
  ];
  decide(workspace.lexicon, "bo", "reject", [{ id: rejected.id }]);
  teach(workspace.lexicon, "ann", waiting.body);
  expect(getEntry(workspace.db, waiting.id)).toMatchObject({ status: "approved", sense: waiting.sense });
  expect(() => teach(workspace.lexicon, "ann", rejected.body)).toThrow("was rejected");
});

test("another concept in an entry's form takes away the roles that it lacks", () => {
  const workspace = starterWorkspace();
  const { lexicon } = workspace;
  const { ontology } = lexicon;
  const rolesOf = ({ meaning }) => Object.keys(meaning.frames[meaning.head] ?? {});
  const verbs = lexicon
    .bodies()
    .map(parseSense)
    .filter(({ category, meaning }) => category === "V" && meaning.plain);
  const lacked = (seed, concept) => rolesOf(seed).filter((role) => !ontology.slotsOf(concept).has(role));
  const [seed, concept] = verbs
    .flatMap((one) => verbs.map(({ meaning }) => [one, meaning.concept]))
    .find(([one, other]) => ontology.slotsOf(other).has("THEME") && lacked(one, other).length > 0);
  const entry = pending(workspace, seed.id, "levy X");
  editEntry(lexicon, "ann", { id: entry.id }, { concept });
  const edited = parseSense(getEntry(workspace.db, entry.id).body);
  expect([edited.meaning.concept, lacked(edited, concept)]).toEqual([concept, []]);
});

describe("the lists", () => {
  test("a term is listed, and what is ignored stays off the lists and the runs until it is restored", async () => {
    const { workspace, site } = await opened();
    await expect
      .poll(async () => (await site.get("/gaps?kind=terms")).html, { timeout: 20_000 })
      .toContain("N:single desk");
    const page = await site.post("/gaps/ignore", { gap: ["V:buff", "N:single desk"], next: "/gaps" });
    expect(page.text).toContain("Ignored from now on: buff, single desk");
    expect([await listed(workspace), await listed(workspace, "terms")]).toEqual([
      expect.not.arrayContaining(["buff"]),
      [],
    ]);
    expect((await site.post("/gaps/ticked", { gap: "V:buff" })).text).toContain("no longer gaps");
    await site.post("/gaps/restore", { gap: "V:buff", next: "/gaps" });
    expect(await listed(workspace)).toContain("buff");
    expect((await site.get("/gaps/ignored")).text).toContain("single desk");
  });

  test.each(GAP_KINDS)("the list of %s opens without a corpus", async (kind) => {
    const site = await served(starterWorkspace({ LEXWRIGHT_MODEL: "none" }));
    expect((await site.get(`/gaps?kind=${kind}`)).status).toBe(200);
  });

  test("the share of sentences rises with a taught sense, and is dropped with its corpus", async () => {
    const { workspace, site } = await opened();
    const before = await surveyed(workspace, SENTENCE_SHARE);
    await site.post(BUFF, { opened: (await offered(site, BUFF))[0] });
    expect(lastSurvey(workspace, SENTENCE_SHARE)).toEqual({ result: before, isCurrent: false });
    expect((await surveyed(workspace, SENTENCE_SHARE)).fitted).toBeGreaterThan(before.fitted);
    await addText(workspace, "A storm came.", "other");
    expect(lastSurvey(workspace, SENTENCE_SHARE)).toBeUndefined();
  });

  test("every button that would download the model says so, and can start without it", async () => {
    const { workspace, site } = await opened({ LEXWRIGHT_MODEL: "embedded", LEXWRIGHT_MODELS: folder() });
    await offered(site, BUFF);
    for (const path of ["/", "/gaps", "/inversions", BUFF])
      expect((await site.get(path)).text).toMatch(/first downloads [\d.]+ GB.*Start without a model/);
    await site.post("/gaps/runs", Object.fromEntries(new URLSearchParams("then=none")));
    expect(workspace.db.column("SELECT settings ->> 'model' FROM runs")).toEqual(["none"]);
  });
});
