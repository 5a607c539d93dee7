import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { Parser, Store } from "n3";
import { expect, test } from "vitest";
import { convert } from "xmlbuilder2";
import { toCsv } from "../../formats/csv.js";
import { baseEntries } from "../../formats/omw.js";
import { writeOntolex } from "../../formats/ontolex.js";
import { entriesCsv } from "../../formats/review-sheet.js";
import { writeWnLmf } from "../../formats/wn-lmf.js";
import { readWordnet } from "../../formats/wordnet.js";
import { prepareSeed } from "../../learning/seeds/prepare.js";
import { cloneSense } from "../../lexicon/clone.js";
import { withNewConcept } from "../../lexicon/derive.js";
import { parseSense } from "../../lexicon/sense.js";
import { listFaults } from "../../lexicon/store/faults.js";
import { countSeeds, seedIds } from "../../lexicon/store/seeds.js";
import { editEntry } from "../../review/edit.js";
import { noun, verb } from "../support/knowledge.js";
import { served } from "../support/site.js";
import { emptyWorkspace, pending, pendingConcept, pendingNarrower, starterWorkspace } from "../support/workspace.js";

const baseEntryOf = baseEntries();
const LEMON = "http://www.w3.org/ns/lemon/";

test("OntoLex has an entry's parts, frame and concept, and any definition survives", async () => {
  const entry = pending(starterWorkspace(), "GUESS-V1", "take a shot at X");
  await fc.assert(
    fc.asyncProperty(fc.string({ unit: "grapheme", minLength: 1 }), async (definition) => {
      const store = new Store(
        new Parser().parse(await writeOntolex([{ ...entry, body: { ...entry.body, DEF: definition } }])),
      );
      const objects = (predicate) => store.getObjects(null, predicate, null).map(({ value }) => value);
      expect(objects("http://www.w3.org/2004/02/skos/core#definition")).toEqual([definition]);
      expect(objects(`${LEMON}decomp#constituent`)).toHaveLength(4);
      expect(objects(`${LEMON}synsem#marker`)).toEqual([expect.stringMatching(/word\/at$/)]);
      expect(objects(`${LEMON}ontolex#reference`)).toEqual([expect.stringMatching(/concept\/GUESS$/)]);
      expect(objects("http://www.w3.org/2000/01/rdf-schema#comment")[0]).toMatch(/Not carried.*null-sem/);
    }),
    { numRuns: 25 },
  );
});

test.each([
  ["feed on X", "IntransitivePP", ["prepositionalObject"]],
  ["put away X", "Transitive", ["directObject"]],
  ["hand back X Y", "Ditransitive", ["indirectObject", "directObject"]],
  ["talk X into doing Y", "Verb", ["directObject", "prepositionalGerundClause"]],
  ["take X's side (against Y)", "Verb", ["possessiveAdjunct", "prepositionalAdjunct"]],
  ["let X know that Y", "TransitiveDeclarative", ["directObject", "declarativeClause"]],
])("OntoLex gives %s a frame with all its arguments", async (pattern, frame, relations) => {
  const syntax = { ...verb("A-V1")["SYN-STRUC"], ...(pattern.includes("Y") && { NP: noun(3) }) };
  const body = cloneSense(parseSense(verb("A-V1", { "SYN-STRUC": syntax })), pattern);
  const turtle = await writeOntolex([{ body, pattern, concept: "HIRE", seed: "A-V1" }]);
  const facts = new Parser().parse(turtle).filter(({ subject }) => subject.value.endsWith("/frame"));
  const lexinfo = (terms) => terms.flatMap(({ value }) => /lexinfo#(.*)/.exec(value)?.[1] ?? []);
  expect(lexinfo(facts.map(({ predicate }) => predicate))).toEqual(["subject", ...relations]);
  expect(lexinfo(facts.map(({ object }) => object))).toEqual([`${frame}Frame`]);
  expect(turtle).toContain("ontolex:MultiWordExpression");
  expect(turtle).not.toMatch(/subjOfProp|objOfProp/);
});

test("a CSV cell reads back as its text, and never as a formula", () => {
  fc.assert(
    fc.property(fc.oneof(fc.string(), fc.constantFrom("=1+1", "@SUM(A1)", "a\nb")), (cell) => {
      expect(parse(toCsv(["a", "b"], [[cell, 1]]), { bom: true })[1][0]).toBe(
        /^[=+\-@]/.test(cell) ? `'${cell}` : cell,
      );
    }),
  );
});

test("WordNet becomes a workspace, whose entries export as a WN-LMF extension", async () => {
  const workspace = emptyWorkspace();
  workspace.import(readWordnet());
  const { lexicon, db } = workspace;
  expect(countSeeds(db, { kind: "transitive", ready: "yes" })).toBeGreaterThan(10_000);
  const seed = prepareSeed(lexicon, lexicon.get("EMPLOY-V2"));
  expect(seed).toMatchObject({ concept: "HIRE.V.01", region: "SOCIAL-EVENT", definition: "engage or hire for work" });
  expect(seed.template.slots.map(({ allowed }) => allowed)).toEqual([["PERSON.N.01"], ["PERSON.N.01"]]);

  const entry = pending(workspace, "EMPLOY-V2", "bring in");
  const { xml } = writeWnLmf(lexicon.ontology, [{ ...entry, body: { ...entry.body, EX: "R&D <x> &amp; \u0001more" } }]);
  expect(xml).toContain("<Example>R&amp;D &lt;x&gt; &amp;amp; more</Example>");
  expect(xml).toContain('xmlns:dc="https://globalwordnet.github.io/schemas/dc/"');
  const extension = convert(xml, { format: "object" }).LexicalResource.LexiconExtension;
  expect(Object.keys(extension).filter((key) => !key.startsWith("@"))).toEqual([
    "Extends",
    "ExternalLexicalEntry",
    "ExternalSynset",
  ]);
  expect(extension.Extends).toEqual({ "@id": "omw-en31", "@version": "2.0" });
  expect(extension.ExternalLexicalEntry["@id"]).toBe("omw-en31-bring_in-v");
  expect([extension.ExternalLexicalEntry.Sense["@synset"], extension.ExternalSynset["@id"]]).toEqual(
    Array(2).fill("omw-en31-02414542-v"),
  );

  expect(listFaults(db).filter(({ id }) => /-(N|ADJ)\d+$/.test(id))).toEqual([]);
  const [tiny, midget] = ["TINY-ADJ1", "MIDGET-ADJ1"].map((id) => lexicon.get(id).meaning);
  expect([tiny.key, lexicon.ontology.parents(tiny.concept)]).toEqual([midget.key, ["SMALL.A.01"]]);
  expect(seedIds(db, { kind: "noun", word: "einstein-", ready: "no" })).toContain("EINSTEIN-N1");
  const chair = { name: "beanbag chair", parent: "CHAIR.N.01", definition: "a sack to sit on" };
  const others = [
    pending(workspace, "DISMISSAL-N4", "marching orders"),
    pending(workspace, "TINY-ADJ1", "pint-sized"),
    pendingNarrower(workspace, "DRINK-V1", "slurp X", "INSTRUMENT", "STRAW.N.04"),
    pending(workspace, "CHAIR-N1", chair.name, 0.8, (clone) => withNewConcept(clone, chair)),
  ];
  const synsets = (xml, lemma) => new RegExp(`${lemma}[^]*?synset="(.*?)"`).exec(xml)[1];
  const written = writeWnLmf(lexicon.ontology, others, { baseVersion: "1.4" }).xml;
  const { Extends, Synset, ExternalSynset } = convert(written, { format: "object" }).LexicalResource.LexiconExtension;
  const lemmas = ["omw-en31-marching_orders-n", "omw-en31-pint--sized-a", "omw-en31-slurp-v", 'Form="beanbag chair"'];
  expect([Extends["@version"], ...lemmas.map((lemma) => synsets(written, lemma))]).toEqual([
    "1.4",
    expect.stringMatching(/^omw-en31-\d+-n$/),
    expect.stringMatching(/^omw-en31-\d+-s$/),
    Synset[0]["@id"],
    Synset[1]["@id"],
  ]);
  expect(Synset.map(({ SynsetRelation }) => SynsetRelation["@target"])).toEqual(
    ExternalSynset.slice(2).map((it) => it["@id"]),
  );

  editEntry(lexicon, "ada", entry, { concept: "SOCIAL-EVENT" }, { approve: true });
  const site = await served(workspace);
  expect((await site.get("/exports/changes")).text).toMatch(/WN-LMF leaves out 1 entry.*bring in X.*SOCIAL-EVENT/);
  expect((await site.get("/exports/wn-lmf.xml")).html).toContain(`<!-- Left out: ${entry.sense}, whose concept`);
}, 300_000);

test.each([
  ["jack-o'-lantern", "n", "omw-en31-jack--o-apos---lantern-n"],
  ["Einstein", "n", "omw-en31-Einstein-n"],
  ["einstein", "n", undefined],
  ["galore", "a", "omw-en31-galore-a"],
  ["sofa", "v", undefined],
])("the base's entry for %s as %s is %s", (word, partOfSpeech, id) => {
  expect(baseEntryOf(word, partOfSpeech)).toBe(id);
});

test("OntoLex and CSV give each entry its part of speech, its addition and its new concept", async () => {
  const workspace = starterWorkspace();
  const entries = [
    pending(workspace, "DISMISSAL-N1", "marching orders"),
    pending(workspace, "HUGE-ADJ1", "bumper"),
    pendingConcept(workspace, "bumper", "ARTIFACT"),
    pendingNarrower(workspace, "DRINK-V1", "gulp X", "RAPIDITY", [">", 0.8]),
  ];
  const local = ({ value }) => value.replace(/^.*(lexwright\/|#)/, "");
  const quads = new Parser().parse(await writeOntolex(entries));
  const facts = (name) =>
    quads
      .filter(({ predicate }) => local(predicate) === name)
      .map(({ subject, object }) => `${local(subject)} ${local(object)}`);
  expect(facts("partOfSpeech")).toEqual([
    "noun/marching_orders noun",
    "adjective/bumper adjective",
    "noun/bumper noun",
    "verb/gulp verb",
  ]);
  expect(facts("synBehavior")).toHaveLength(1);
  expect(facts("subClassOf")).toEqual(["concept/BUMPER concept/ARTIFACT"]);
  expect(facts("scopeNote")).toEqual(["sense/GULP-V1 DRINK + RAPIDITY above 0.8"]);
  expect(
    parse(entriesCsv(workspace.lexicon.ontology, entries), { bom: true, from: 2 }).map((row) => row.slice(-3)),
  ).toEqual([
    ["noun", "", ""],
    ["adjective", "", ""],
    ["noun", "", "ARTIFACT"],
    ["verb", "RAPIDITY above 0.8", ""],
  ]);
});
