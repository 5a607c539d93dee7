import fc from "fast-check";
import { expect, test } from "vitest";
import { fitReader } from "../../evaluation/fitting/reading.js";
import { evaluateBindings, evaluateReading } from "../../evaluation/reading.js";
import { readBindings, writeBindings } from "../../lexicon/example-bindings.js";
import { readingReport } from "../../reading/report.js";
import { readerOf } from "../../runs/readers.js";
import { LISTED, verb } from "../support/knowledge.js";
import { served } from "../support/site.js";
import { pending } from "../support/workspace.js";
import { readingWorkspace } from "./lexicon.js";

async function reading(more = []) {
  const reader = await readerOf(readingWorkspace(more));
  return (sentence) => {
    const report = readingReport(reader.read(sentence), reader);
    const frames = Object.fromEntries(report.tmr.frames.map(({ id, slots }) => [id, slots]));
    return { ...report, frames, of: (word) => report.words.find((read) => read.word === word) };
  };
}

test.each([
  ["The manager employed an actor.", "employed", "EMPLOY-V1", { $VAR1: "manager", $VAR2: "actor" }],
  ["The manager employed a hammer.", "employed", "EMPLOY-V2", { $VAR1: "manager", $VAR2: "hammer" }],
  ["The actor was employed by the manager.", "employed", "EMPLOY-V1", { $VAR1: "manager", $VAR2: "actor" }],
  ["The actor was employed.", "employed", "EMPLOY-V1", { $VAR2: "actor" }],
  ["He took the hammer that the woman employed.", "employed", "EMPLOY-V2", { $VAR1: "woman", $VAR2: "hammer" }],
  ["He took up the hammer.", "took", "TAKE-V2", { $VAR1: "He", $VAR2: "hammer", $VAR3: "up" }],
  ["He took the hammer up.", "took", "TAKE-V2", { $VAR1: "He", $VAR2: "hammer", $VAR3: "up" }],
  ["He took the hammer.", "took", "TAKE-V1", { $VAR1: "He", $VAR2: "hammer" }],
  ["He gave the woman a hammer.", "gave", "GIVE-V1", { $VAR1: "He", $VAR2: "hammer", $VAR3: "woman" }],
  ["He listened.", "listened", "LISTEN-V1", { $VAR1: "He" }],
  ["He listened to the woman.", "listened", "LISTEN-V1", { $VAR1: "He", $VAR2: "to", $VAR3: "woman" }],
  ["He said that the woman listened.", "said", "SAY-V1", { $VAR1: "He", $VAR2: "listened" }],
  ["The woman wants to employ an actor.", "employ", "EMPLOY-V1", { $VAR1: "woman", $VAR2: "actor" }],
  ["He took the big hammer.", "big", "BIG-ADJ1", { $VAR1: "hammer" }],
  ["The manager is big.", "big", "BIG-ADJ2", { $VAR1: "manager" }],
  ["He took two claw hammers.", "claw hammers", "CLAW_HAMMER-N1", {}],
])("%s: “%s” is %s", async (sentence, word, sense, bindings) => {
  const read = (await reading())(sentence).of(word);
  const { $VAR0: _, ...open } = read.bindings;
  expect([read.sense, open]).toEqual([sense, bindings]);
  expect(sentence.slice(...read.span)).toBe(word);
});

test.each([
  ["to pay for the work of a woman", "met"],
  ["to pay for work", "broken"],
])("a block of HUMAN gives way to a definition that names one: “%s”", async (DEF, result) => {
  const read = await reading([verb("ENGAGE-V1", { DEF, "SEM-STRUC": { PAY: { THEME: { VALUE: "^$VAR2" } } } })]);
  expect(read("The firm engaged an actor.").of("engaged").constraints).toMatchObject([{ word: "actor", result }]);
});

test("each loser says why, and a word without a sense says so", async () => {
  const read = await reading();
  expect(read("He took the hammer.").of("took").others).toMatchObject([{ sense: "TAKE-V2", reason: "It needs “up”." }]);
  expect(read("He employed a hammer.").of("employed").others[0].reason).toBe(
    "It wants HUMAN as THEME, and “hammer” is TOOL.",
  );
  expect(read("He gave up.").of("gave")).toMatchObject({ sense: null, others: [{ sense: "GIVE-V1", score: 0 }] });
  const { of, frames, tmr } = read("He took the spanner.");
  expect(of("spanner")).toMatchObject({ sense: null, others: [] });
  expect(frames["TAKE-1"].THEME).toEqual(["UNKNOWN-1"]);
  expect(tmr.uncomposed).toMatchObject([{ words: "spanner", reason: "the lexicon lacks it" }]);
});

test("a noun gets the sense that its verb expects", async () => {
  const read = await reading();
  expect(read("He sedated the hand.").of("hand").sense).toBe("HAND-N2");
  expect(read("He took the hand.").of("hand").sense).toBe("HAND-N1");
});

test("an active and a passive compose the same frames", async () => {
  const read = await reading();
  const hiring = ({ frames }) => frames["HIRE-1"];
  expect(hiring(read("The manager employed an actor."))).toEqual({ AGENT: ["BOSS-1"], THEME: ["HUMAN-1"] });
  expect(hiring(read("An actor was employed by the manager."))).toEqual(hiring(read("The manager employed an actor.")));
});

test("modality, aspect, phrases and adjectives compose from the outside in", async () => {
  const { frames, tmr } = (await reading())("The manager can't start to take the big hammers with the firm.");
  expect(frames).toMatchObject({
    "MODALITY-2": { TYPE: ["EPISTEMIC"], VALUE: [0], SCOPE: ["MODALITY-1"] },
    "MODALITY-1": { TYPE: ["POTENTIAL"], SCOPE: ["ASPECT-1"] },
    "ASPECT-1": { PHASE: ["BEGIN"], SCOPE: ["TAKE-1"] },
    "TAKE-1": { AGENT: ["BOSS-1"], THEME: ["TOOL-1"], INSTRUMENT: ["FIRM-1"] },
    "TOOL-1": { SIZE: [0.8], CARDINALITY: [[">", 1]] },
  });
  expect([tmr.frames[0].id, tmr.uncomposed]).toEqual(["MODALITY-2", []]);
});

test("a sense in the listed dialect is read too, and its procedures are named as not run", async () => {
  const listed = verb("ENGAGE-V1", { "SYN-STRUC": LISTED, "MEANING-PROCEDURES": [["FIX-CASE-ROLE"]] });
  const { of, tmr } = (await reading([listed]))("The manager engaged an actor.");
  expect(of("engaged").bindings).toEqual({ $VAR0: "engaged", $VAR1: "manager", $VAR2: "actor" });
  expect(tmr.uncomposed).toMatchObject([{ words: "engaged", reason: "its meaning procedures were not run" }]);
});

test("any run of words is read, with spans in order and frames that can be written as JSON", async () => {
  const read = await reading();
  const words = `he the manager hammer big not can't to was by with that and took up gave said wants start employed
    listened , . " ? 's <b> é constructor __proto__`.split(/\s+/);
  const check = (sentence) => {
    const { words, tmr } = read(sentence);
    const starts = words.map(({ span }) => span[0]);
    expect(starts).toEqual([...new Set(starts)].sort((a, b) => a - b));
    expect(JSON.stringify({ words, tmr })).not.toMatch(/It undefined|\^\$VAR/);
  };
  const sentences = fc.array(fc.constantFrom(...words), { maxLength: 14 }).map((some) => some.join(" "));
  fc.assert(fc.property(sentences, check), { seed: 24, numRuns: 400 });
});

test("EXAMPLE-BINDINGS are read back as they were written", () => {
  const word = fc.constantFrom("owner", "x-ray", ",", "?", "'s", "42");
  const bound = fc.record({ word, variable: fc.option(fc.nat(12), { nil: undefined }) });
  const check = (words) => {
    expect(readBindings({ "EXAMPLE-BINDINGS": writeBindings(words) })).toEqual(words);
  };
  fc.assert(fc.property(fc.array(bound), check), { seed: 24 });
});

test("evaluation counts a sense that is not chosen, and bindings that differ from the lab's", async () => {
  const bound = (id, words) => verb(id, { "EXAMPLE-BINDINGS": words.split(" ") });
  const reader = await readerOf(
    readingWorkspace([bound("HIRE-V1", "HE-1 HIRED-0 THE ACTOR-2"), bound("RETAIN-V1", "HE-2 RETAINED-0 THE ACTOR-1")]),
  );
  const items = ["TAKE-V2", "TAKE-V1"].map((sense) => ({ sentence: "He took up the hammer.", span: [3, 7], sense }));
  expect(evaluateReading(reader, items)).toMatchObject({ accuracy: 0.5, predictions: ["TAKE-V2", "TAKE-V2"] });
  expect(evaluateBindings(reader)).toEqual({ senses: 2, agreement: 0.5, disagreeing: ["RETAIN-V1"] });
  const item = { sentence: "He employed a spanner.", span: [3, 11], sense: "EMPLOY-V2" };
  const rival = { sentence: "He employed Smith.", span: [3, 11], sense: "EMPLOY-V1" };
  expect(fitReader(reader, [item, rival]).fit.scorer).toBe("reading");
});

test("the page and the route read with pending entries only when asked, and show text as text", async () => {
  const workspace = readingWorkspace();
  pending(workspace, "EMPLOY-V1", "take on X");
  const site = await served(workspace);
  const sentence = "The manager took on the actor. <script>.";
  const page = (more = "") => site.get(`/reading?sentence=${encodeURIComponent(sentence)}${more}`);
  expect((await page()).text).not.toContain("TAKE-V3");
  const { text, html } = await page("&learned=1");
  expect(text).toMatch(/took TAKE-V3 .* pending Without the pending entries/);
  expect(html).not.toContain("<script>.");
  const post = (body) =>
    fetch(`${site.url}/api/v1/readings`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
    });
  const { words } = await (await post({ sentence, learned: true })).json();
  expect(words.find(({ word }) => word === "took")).toMatchObject({ sense: "TAKE-V3", pending: true });
  expect((await post({ sentence: " " })).status).toBe(422);
  expect((await site.get(`/reading?sentence=${"a+".repeat(1200)}`)).text).toContain("at most 2,000 characters");
});
