import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { glossaryEntries } from "../../english/glossary.js";
import { NO_EXPERIENCE } from "../../experience/types.js";
import { readLeia } from "../../formats/leia-read.js";
import { invert } from "../../learning/invert.js";
import { readEntry } from "../../learning/inverted/define.js";
import { readingsIn } from "../../learning/inverted/readings.js";
import { readFiller } from "../../lexicon/attribute.js";
import { applyFields } from "../../lexicon/editing/apply.js";
import { meaningInWords } from "../../lexicon/meaning-in-words.js";
import { parseSense } from "../../lexicon/sense.js";
import { bySharedWords } from "../../models/likeness.js";
import { meaningsLike, meaningsSought } from "../../runs/domain/meanings.js";
import { openSlots, withSlots } from "../../runs/domain/open-slots.js";
import { libraryOf } from "../../runs/library.js";
import { knowledgeFolder, noun, verb } from "../support/knowledge.js";
import { emptyWorkspace } from "../support/workspace.js";

test("every line of the glossary is a sense with a known class and marked cells", () => {
  const categories = { verb: "V", adjective: "ADJ", adverb: "ADV" };
  const lines = readFileSync("data/glossary.txt", "utf8").trim().split("\n");
  const faulty = lines
    .filter((line) => !line.startsWith("#"))
    .filter((line) => {
      const [word, kind, gloss, ...cells] = line.split(" | ");
      const entry = glossaryEntries(word, categories[kind] ?? "N").find((one) => one.gloss === gloss);
      if (entry?.property) readFiller(entry.property.filler);
      return !entry || entry.field < 4 || cells.some((cell) => !/^([=<!~] \S|\+ [^:]+: \S)/.test(cell));
    });
  expect(faulty).toEqual([]);
});

test.each([
  ["the price of the yield on the treasury bond", /income from an investment/],
  ["a poor yield of wheat to the hectare", /amount of a crop/],
])("the words around a noun choose its reading: %s", async (sentence, gloss) => {
  const start = sentence.indexOf("yield");
  const uses = [{ sentence, spans: [[start, start + 5]] }];
  const [first] = await readingsIn({ word: "yield", category: "N", uses }, { library: { compare: bySharedWords } });
  expect(first.gloss).toMatch(gloss);
});

test.each([
  [
    "the core of an operating system",
    ["The kernel crashed the operating system.", "A kernel boots the system.", "Our kernel is the core."],
    true,
  ],
  [
    "a small stone",
    ["The kernel crashed the operating system.", "A kernel boots the system.", "Our kernel is the core."],
    false,
  ],
  ["the core of an operating system", ["The kernel crashed the operating system."], false],
])(
  "the model's “%s” is a reading of a listed noun only if several uses are like it",
  async (gloss, sentences, isRead) => {
    const uses = sentences.map((sentence) => ({
      sentence,
      spans: [[sentence.indexOf("kernel"), sentence.indexOf("kernel") + 6]],
    }));
    const compare = async (queries, texts) => ({
      encoded: true,
      likeness: queries.map(() => texts.map((text) => (text.includes("core of an operating") ? 0.3 : 0))),
    });
    const tools = {
      library: { compare },
      judge: { embedded: true },
      ask: async () => ({ text: `${gloss} | < program`, finish: "done" }),
    };
    const readings = await readingsIn({ word: "kernel", category: "N", uses }, tools);
    expect(readings[0].source === "model").toBe(isRead);
    expect(readings.some(({ source }) => source === "glossary")).toBe(true);
  },
);

describe("a word of the glossary", () => {
  const sense = (id, meaning, more = {}) => {
    const [WORD, CAT] = id.replace(/\d+$/, "").split("-");
    const syntax = CAT === "N" ? noun(0) : { MODS: { ROOT: "$VAR0", CAT }, ROOT: "$VAR1", CAT: "N" };
    return { CAT, DEF: "", "SYN-STRUC": syntax, "SEM-STRUC": meaning, SENSE: id, WORD, ...more };
  };
  const concept = (name, parent) => [`concepts/${name}.ont`, { name: `@${name}`, isa: [`@${parent}`], local: [] }];
  const property = (name, type) => [`properties/${name}.prop`, { name: `$${name}`, type }];
  const procedure = [["DELIMIT-SCALE", "^$VAR1", "MEAN", 0.1]];
  const itself = { VALUE: "^$VAR1" };
  const modality = (TYPE, VALUE, scope) => ({ MODALITY: { TYPE, VALUE, SCOPE: { VALUE: scope } } });
  const said = (type, value, event) => ({
    ...modality(type, value, "REFSEM1"),
    REFSEM1: { [event]: { THEME: itself } },
  });
  const senses = [
    verb("EMPLOY-V1"),
    sense("DENTAL-ADJ1", { "^$VAR1": { RELATION: "TOOTH" } }),
    sense("ATOMIC-ADJ1", { "^$VAR1": { RELATION: "ATOM" } }),
    sense("SOMEWHAT-ADV1", "", { "MEANING-PROCEDURES": procedure }),
    sense("CURABLE-ADJ1", { ...modality("POTENTIAL", 1, "REFSEM1"), REFSEM1: { HEAL: { THEME: itself } } }),
    sense("GOOD-ADJ1", modality("EVALUATIVE", 0.8, "^$VAR1")),
    sense("NEVER-ADV1", modality("EPISTEMIC", 0, "^$VAR1")),
    sense("STILL-ADV1", { ASPECT: { PHASE: "CONTINUE", SCOPE: itself } }),
    sense("ONCE-ADV1", { SET: { ELEMENTS: itself, CARDINALITY: 1 } }),
    sense("STONE-N1", "THING"),
    sense("ARMOR-N1", { SET: { "MEMBER-TYPE": "ATOM" } }),
    sense("DENTURE-N1", { SET: { "MEMBER-TYPE": "TOOTH" } }),
  ];
  const files = Object.fromEntries([
    concept("THING", "OBJECT"),
    ...["TOOTH", "ATOM", "SAND", "MONETARY-UNIT", "SET", "ANIMAL", "FARMER"].map((name) => concept(name, "THING")),
    ...["MINING-ACTIVITY", "HEAL", "WASH", "COMFORT", "CARRY"].map((name) => concept(name, "EVENT")),
    property("SPATIAL-DISTANCE", "scalar"),
    property("PHASE", "literal"),
    property("MADE-OF", "relation"),
  ]);
  function imported() {
    const workspace = emptyWorkspace();
    workspace.import(readLeia(knowledgeFolder(senses, files)));
    return workspace;
  }
  const found = async (word, category, model = { judge: {} }) => {
    const workspace = imported();
    const tools = { ...model, library: libraryOf(workspace), experience: NO_EXPERIENCE };
    return (await invert({ word, category, sentence: word }, tools)).candidates;
  };
  const best = async (...asked) => (await found(...asked))[0].offer.sense;

  test.each([
    ["distant", "ADJ", { "^$VAR1": { "SPATIAL-DISTANCE": 0.8 } }],
    ["sandy", "ADJ", { "^$VAR1": { "MADE-OF": "SAND" } }],
    ["mining", "N", "MINING-ACTIVITY"],
  ])("%s gets a property or a concept that no word has", async (word, category, meaning) =>
    expect((await best(word, category))["SEM-STRUC"]).toEqual(meaning),
  );

  test.each([
    ["washable", "ADJ", said("POTENTIAL", 1, "WASH"), "able to be washed"],
    ["unwashable", "ADJ", said("POTENTIAL", 0, "WASH"), "unable to be washed"],
    ["unhealed", "ADJ", said("EPISTEMIC", 0, "HEAL"), "not healed"],
    ["portable", "ADJ", said("POTENTIAL", 1, "CARRY"), "able to be carried"],
    ["twice", "ADV", { SET: { ELEMENTS: itself, CARDINALITY: 2 } }, "2 times"],
    ["no longer", "ADV", { ASPECT: { PHASE: "END", SCOPE: itself } }, "ended"],
  ])("%s gets a modality or an aspect, in the lexicon's shape", async (word, category, meaning, inWords) => {
    const offered = await best(word, category);
    expect(offered["SEM-STRUC"]).toEqual(meaning);
    expect(meaningInWords(imported().lexicon.ontology, parseSense(offered))).toBe(inWords);
  });

  test("is not read by its ending where the dictionary defines it otherwise", async () => {
    const meanings = (await found("comfortable", "ADJ")).map(({ offer }) => offer?.sense["SEM-STRUC"]);
    expect(meanings).not.toContainEqual(said("POTENTIAL", 1, "COMFORT"));
  });

  test.each([
    ["distance", "ADJ", ["SPATIAL-DISTANCE", "0.1"], { "^$VAR1": { "SPATIAL-DISTANCE": 0.1 } }],
    ["evaluative", "ADJ", ["", "0.2"], modality("EVALUATIVE", 0.2, "^$VAR1")],
    ["phase", "ADV", ["begin"], { ASPECT: { PHASE: "BEGIN", SCOPE: itself } }],
  ])("can be found by a search for %s, and its slots changed", (text, category, slots, meaning) => {
    const { lexicon } = imported();
    const [{ sense, hasSlots }] = meaningsSought(lexicon, { word: "zorpy", category, uses: [] }, text);
    expect([hasSlots, withSlots(lexicon.ontology, sense, slots)["SEM-STRUC"]]).toEqual([true, meaning]);
  });

  test("that is an adverb can be like an adjective, whose slots take only what suits them", () => {
    const { lexicon } = imported();
    const [{ sense }] = meaningsLike(lexicon, { word: "washably", category: "ADV", uses: [] }, "curable");
    expect(sense).toMatchObject({ CAT: "ADV", "SYN-STRUC": { MODS: { CAT: "ADV" } } });
    expect(openSlots(sense).map(({ label, text }) => `${label}: ${text}`)).toEqual([
      "type: POTENTIAL",
      "value: 1",
      "concept: HEAL",
      "property: THEME",
    ]);
    expect(withSlots(lexicon.ontology, sense, ["", "", "wash"])["SEM-STRUC"]).toEqual(said("POTENTIAL", 1, "WASH"));
    expect(() => withSlots(lexicon.ontology, sense, ["", "last 1"])).toThrow("takes a number");
    const [dental] = meaningsLike(lexicon, { word: "zorpy", category: "ADJ", uses: [] }, "dental");
    expect(() => withSlots(lexicon.ontology, dental.sense, ["", "zorp"])).toThrow("no concept ZORP");
  });

  test("that is an adverb takes a property and a filler in the form", () => {
    const { lexicon } = imported();
    const [{ sense }] = meaningsLike(lexicon, { word: "afar", category: "ADV", uses: [] }, "dental");
    const fields = { property: "spatial distance", filler: "0.9" };
    expect(applyFields(lexicon.ontology, parseSense(sense), fields).json["SEM-STRUC"]).toEqual({
      "^$VAR1": { "SPATIAL-DISTANCE": 0.9 },
    });
  });

  test("is a new concept under its wider word, with the same entry's definition", async () =>
    expect((await best("cent", "N")).PROVENANCE.newConcept).toMatchObject({
      parent: "MONETARY-UNIT",
      definition: "a hundredth of a dollar or euro",
    }));

  test("that names a group can be a set of its members, in the lexicon's shape", async () => {
    const candidates = await found("herd", "N");
    expect(candidates.map(({ offer }) => offer?.sense["SEM-STRUC"])).toContainEqual({
      SET: { "MEMBER-TYPE": "ANIMAL" },
    });
  });

  const defining = (text, asked = []) => ({
    judge: { identity: async () => "scripted", embedded: true },
    async ask({ prompt, items }) {
      asked.push(prompt);
      return { text: prompt === "define" ? text : "stone", finish: "done", itemOdds: items?.map(() => 1) };
    },
  });

  test("gives way to the model's entry where no dictionary has the word", async () => {
    const [{ offer, sources }] = await found("woolgrower", "N", defining("one who keeps sheep for wool | < farmer"));
    const { PROVENANCE } = offer.sense;
    expect([sources.includes("model"), sources.includes("glossary")]).toEqual([true, false]);
    expect(PROVENANCE.newConcept).toMatchObject({ parent: "FARMER", definition: "one who keeps sheep for wool" });
  });

  test("goes to Review where an unfitted model places it and says yes, and not on its yes alone", async () => {
    const statusOf = async (place) => {
      const replies = { define: "one who keeps sheep for wool | < farmer", place };
      const ask = async ({ prompt, items }) => ({ text: replies[prompt] ?? "", itemOdds: items?.map(() => 6) });
      return (await found("woolgrower", "N", { ask, judge: { identity: async () => "scripted" } }))[0].status;
    };
    expect([await statusOf("none"), await statusOf("a kind of FARMER")]).toEqual(["worth-a-look", "accepted"]);
  });

  test.each(["cent", "aquifer"])(
    "the embedded model is not asked to define %s, which a dictionary has",
    async (word) => {
      const asked = [];
      await best(word, "N", defining("a thing | < farmer", asked));
      expect([asked.includes("define"), asked.includes("choose-meaning")]).toEqual([false, true]);
    },
  );

  test("takes the meaning of an adverb that is all in its procedure", async () =>
    expect((await best("kinda", "ADV"))["MEANING-PROCEDURES"]).toEqual(procedure));
});

describe("an entry that a model writes", () => {
  const read = (text, finish = "done") => readEntry({ text, finish }, "croc", "N");

  test.each([
    "a big reptile | = crocodile | < reptile, animal",
    "Here is the entry:\n**a big reptile** | = Crocodile, croc | < reptile, animal.",
    "`a big reptile|=crocodile|<reptile, animal`",
  ])("is read from %j", (text) =>
    expect(read(text)).toMatchObject({
      gloss: "a big reptile",
      synonyms: ["crocodile"],
      wider: ["reptile", "animal"],
      field: 5,
      isByModel: true,
    }),
  );

  test("has a verb's words without their to, and an adjective's property", () => {
    const of = (text, category) => readEntry({ text, finish: "done" }, "zork", category);
    expect(of("to rub until bright | = to polish | < to rub", "V")).toMatchObject({
      synonyms: ["polish"],
      wider: ["rub"],
    });
    expect(of("very small | ! huge | + Size: 0.1", "ADJ")).toMatchObject({
      category: "ADJ",
      opposites: ["huge"],
      property: { name: "size", filler: "0.1" },
    });
  });

  test("loses its last item where it was cut off", () =>
    expect(read("a big reptile | < reptile, anim", "cut-off").wider).toEqual(["reptile"]));

  test.each(["", "I do not know this word.", "| < reptile"])("is not found in %j", (text) =>
    expect(read(text)).toBeUndefined(),
  );

  test("is about the word that was asked for, whatever the reply", () => {
    const cell = fc.tuple(fc.constantFrom("", "= ", "< ", "+ ", "! ", "\n"), fc.string()).map((two) => two.join(""));
    fc.assert(
      fc.property(fc.array(cell), (cells) => {
        const entry = read(cells.join(" | "));
        if (entry) expect([entry.word, entry.category, /[|\n]/.test(entry.gloss)]).toEqual(["croc", "N", false]);
      }),
      { seed: 1 },
    );
  });
});
