import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { prepareSeed } from "../../learning/seeds/prepare.js";
import { applyFields } from "../../lexicon/editing/apply.js";
import { blankSense } from "../../lexicon/editing/blank.js";
import { fieldsOf } from "../../lexicon/editing/fields.js";
import { parseSense } from "../../lexicon/sense.js";
import { listFaults } from "../../lexicon/store/faults.js";
import { lookUp } from "../../lexicon/store/look-up.js";
import { seedIds } from "../../lexicon/store/seeds.js";
import { decide } from "../../review/decisions.js";
import { attachExample, createSense, editEntry, editSense, removeExample } from "../../review/edit.js";
import { getEntry } from "../../review/entries.js";
import { undo } from "../../review/undo.js";
import { LISTED, noun, role, verb } from "../support/knowledge.js";
import { pending } from "../support/workspace.js";
import { meaning, nounSense, phrase, verbWith, word, workspaceWith } from "./support.js";

const the = (variable) => word(variable, "THE", "ART");
const NESTED = [
  verbWith("GO-V8", {
    "PREP-PART": word(3, "TO", "PREP"),
    DIRECTOBJECT: { ADJ: word(4, "GREAT", "ADJ"), N: noun(5, "EXPENSE") },
    XCOMP: { ROOT: "$VAR2", CAT: "V" },
  }),
  verbWith("TAKE-V34", { DIRECTOBJECT: { ART: the(3), ...noun(4, "FORM"), PP: phrase(5, "OF", noun(2)) } }),
  verbWith("COME-V6", { PP: phrase(3, "TO", { ART: the(4), ...noun(5, "AID"), PP: phrase(6, "OF", noun(2)) }) }),
  verbWith("PUT-V12", { DIRECTOBJECT: noun(2), PP: { ...word(3, "IN", "PREP"), N: noun(4, "CHARGE") } }),
];
const HEADLESS = verb("BUILD-V2", { "SEM-STRUC": { "^$VAR2": { SEM: ["EVENT", "OBJECT"], "CAUSED-BY": role(1) } } });
const MODAL = verb("ACCOMPLISH-V1", {
  "SEM-STRUC": { "^$VAR2": { SEM: "EVENT", AGENT: role(1) }, MODALITY: { TYPE: "EPITEUCTIC", SCOPE: role(2) } },
});
const SENSES = [
  ...NESTED,
  HEADLESS,
  MODAL,
  verb("EMPLOY-V1"),
  verb("ENLIST-V1", { "SYN-STRUC": LISTED }),
  verb("FOLLOW-V7", { SYNONYMS: ["PURSUE", "CHASE"], ...meaning("DEAL") }),
  verbWith("GO-V11", { "PREP-PART": word(3, "AFTER", "PREP"), DIRECTOBJECT: noun(2) }, meaning("DEAL")),
  verbWith("TAKE-V47", { "PREP-PART": word(3, "ON", "PREP"), DIRECTOBJECT: noun(2) }),
  verbWith("TAKE-V42", { DIRECTOBJECT: noun(3, "CARE"), PP: phrase(4, "OF", noun(2)) }),
  verbWith("TAKE-V14", { DIRECTOBJECT: noun(3, "NOTE") }, meaning("WORK", { AGENT: role(1) })),
  nounSense("DOG", "DOG"),
];
const workspace = workspaceWith(SENSES);
const { lexicon, db } = workspace;
const edited = (id, fields) => applyFields(lexicon.ontology, lexicon.get(id), fields);
const created = (fields, category = "V") =>
  lexicon.tryOut(() => lexicon.get(createSense(lexicon, "ada", parseSense(blankSense(category)), fields).id));

describe("looking up", () => {
  test.each([
    ["go to great expense to do X", "GO-V8"],
    ["take the form of X", "TAKE-V34"],
    ["come to the aid of X", "COME-V6"],
    ["put X in charge", "PUT-V12"],
  ])("%s keeps its nested parts", (pattern, id) => {
    expect(lexicon.get(id).pattern).toBe(pattern);
    expect(lookUp(lexicon, pattern).map((sense) => sense.id)).toEqual([id]);
  });

  test.each([
    ["took on", "TAKE-V47"],
    ["takes care of X", "TAKE-V42"],
    ["take notes", "TAKE-V14"],
    ["pursue", "FOLLOW-V7"],
    ["Chased", "FOLLOW-V7"],
    ["go  after", "GO-V11"],
    [" go-v11 ", "GO-V11"],
    ["dogs", "DOG-N1"],
  ])("%s finds %s", (typed, id) => expect(lookUp(lexicon, typed).map((sense) => sense.id)).toEqual([id]));
});

test("two ditransitives whose roles are swapped differ in meaning, whatever their variables", () => {
  const key = (first, second, theme, beneficiary) => {
    const roles = { AGENT: role(1), THEME: role(theme), BENEFICIARY: role(beneficiary) };
    const parts = { INDIRECTOBJECT: noun(first), DIRECTOBJECT: noun(second) };
    return parseSense(verbWith("GIVE-V1", parts, meaning("DEAL", roles))).meaning.key;
  };
  expect(key(2, 3, 3, 2)).not.toBe(key(2, 3, 2, 3));
  expect(key(2, 3, 3, 2)).toBe(key(3, 2, 2, 3));
});

describe("faults", () => {
  test("are reported by an import, each with its code", () => {
    const faulty = workspaceWith([
      verb("TEASE-V1", meaning("TEEZE", { AGENT: role(1), THEME: role(2), INSTRUMENT: role(9) })),
      verb("DOG-V1", meaning("DOG", { AGENT: role(1), THEME: role(2, { SEM: "CATT" }) })),
      verb("EMPLOY-V1"),
      verb("HIRE-V1", { SYNONYMS: ["EMPLOY"] }),
    ]);
    expect(
      listFaults(faulty.db)
        .map(({ id, code }) => `${id} ${code}`)
        .sort(),
    ).toEqual([
      "DOG-V1 unknown-constraint",
      "DOG-V1 unknown-role",
      "DOG-V1 unknown-role",
      "EMPLOY-V1 duplicate",
      "HIRE-V1 duplicate",
      "TEASE-V1 unbound-variable",
      "TEASE-V1 unknown-concept",
    ]);
  });

  test("are not seen in the lab's usual ways of writing", () => {
    const relation = { DOMAIN: role(1), RANGE: role(2) };
    const clause = (id, key) => verbWith(id, { [key]: { ROOT: "$VAR2", CAT: "V" } });
    const sound = workspaceWith(
      [
        verb("OWN-V1", meaning("OBJECT", { ...relation, REPRESENTS: "OWNS" })),
        verb("JOIN-V1", meaning("MEMBER-OF", relation)),
        verb("KEEP-V1", meaning("HIRE", { AGENT: role(1), THEME: role(2, { NOT: ["OR", ["AND", "DOG", "FIRM"]] }) })),
        verbWith("PLAY-V8", { "PREP-PART": word(3, "BACK", "PREP"), DIRECTOBJECT: noun(2) }),
        verbWith("PLAY-V9", { DIRECTOBJECT: noun(2), "PREP-PART": word(3, "BACK", "PREP") }),
        clause("SAY-V1", "COMP"),
        clause("SAY-V2", "QUOTED-SPEECH"),
      ],
      { "properties/HAS-MEMBER.prop": { name: "$HAS-MEMBER", inverse: "$MEMBER-OF" } },
    );
    expect(listFaults(sound.db)).toEqual([]);
  });

  test.each([
    [{ concept: "TEEZE" }, /no concept TEEZE/],
    [{ concept: "DOG" }, /DOG has no role AGENT/],
    [{ objectConstraint: "NOT" }, /does not say what is ruled out/],
    [{ objectConstraint: "HUMANN" }, /no concept HUMANN/],
    [{ objectRole: "AGENT" }, /same role/],
    [{ objectRole: "" }, /unbound in the meaning/],
    [{ secondRole: "INSTRUMENT" }, /no place for/],
    [{ meaning: JSON.stringify({ HIRE: { AGENT: role(1), THEME: role(9) } }) }, /\$VAR9/],
    [{ meaning: "{" }, /SEM-STRUC is not valid JSON/],
    [{ pattern: "take on X" }, /TAKE-V47 already has/],
  ])("refuse the edit %j", (fields, message) => {
    expect(() => editSense(lexicon, "ada", "EMPLOY-V1", fields)).toThrow(message);
    expect(lexicon.get("EMPLOY-V1").json).toEqual(verb("EMPLOY-V1"));
  });
});

describe("an edit", () => {
  test('stores "ANIMAL, NOT HUMAN" so that HUMAN is ruled out', () => {
    const sense = edited("EMPLOY-V1", { objectConstraint: "animal, not human" });
    expect(prepareSeed(lexicon, sense).template.slots[1]).toMatchObject({ allowed: ["ANIMAL"], excluded: ["HUMAN"] });
    expect(fieldsOf(sense).objectConstraint).toBe("ANIMAL, NOT HUMAN");
  });

  test("keeps roles and constraints on a clone of a sense that has no head concept", () => {
    const entry = pending(workspace, "BUILD-V2", "work up X");
    const fields = { subjectRole: "AGENT", subjectConstraint: "HUMAN", objectConstraint: "EVENT" };
    editEntry(lexicon, "ada", { id: entry.id }, fields);
    expect(fieldsOf(parseSense(getEntry(db, entry.id).body))).toMatchObject(fields);
  });

  test("shows a constraint on a variable's own frame, and can remove it", () => {
    expect(fieldsOf(lexicon.get("ACCOMPLISH-V1"))).toMatchObject({ subjectRole: "AGENT", objectConstraint: "EVENT" });
    expect(edited("ACCOMPLISH-V1", { objectConstraint: "" }).meaning.frames["^$VAR2"]).toEqual({ AGENT: role(1) });
  });

  test("of the verb alone leaves the syntax as it was written", () => {
    const { json } = edited("COME-V6", { pattern: "rush to the aid of X" });
    expect(json).toEqual({ ...lexicon.get("COME-V6").json, WORD: "RUSH" });
  });

  test("drops a place that has left the pattern and lost its role", () => {
    const sense = edited("EMPLOY-V1", { pattern: "employ", objectRole: "" });
    expect([sense.pattern, sense.meaning.frames]).toEqual(["employ", { HIRE: { AGENT: role(1) } }]);
  });

  test("changes the kind of one fixed word", () => {
    expect(edited("GO-V11", { kind: "after=preposition" }).json["SYN-STRUC"].PP["ROOT-WORD"]).toBe("AFTER");
  });

  test("keeps a SYN-STRUC that was written out, or says that the pattern contradicts it", () => {
    const syntax = JSON.stringify(NESTED[1]["SYN-STRUC"]);
    const fields = { syntax, meaning: JSON.stringify(meaning("DEAL")["SEM-STRUC"]) };
    expect(created({ ...fields, pattern: "assume" }).json["SYN-STRUC"]).toEqual(NESTED[1]["SYN-STRUC"]);
    expect(() => created({ ...fields, pattern: "assume X off" })).toThrow(/Make them agree/);
  });

  test("binds a new pattern's places to the variables of a SEM-STRUC that was written out", () => {
    const sense = created({ pattern: "sign X up", meaning: JSON.stringify(meaning("HIRE")["SEM-STRUC"]) });
    expect(fieldsOf(sense)).toMatchObject({ pattern: "sign X up", objectRole: "THEME" });
  });

  const text = fc.stringMatching(/^[ a-z;,\r\n"<]{0,20}$/);
  const anySense = fc
    .record({ base: fc.constantFrom(...SENSES), DEF: fc.option(text), EX: fc.option(text), extra: fc.jsonValue() })
    .map(({ base, ...fields }) => parseSense({ ...base, ...fields }));
  const asSent = (sense) =>
    Object.fromEntries(
      Object.entries(fieldsOf(sense)).map(([name, value]) => [name, value.replace?.(/\r\n?|\n/g, "\r\n") ?? value]),
    );

  test("that changes no field changes nothing", () => {
    fc.assert(
      fc.property(
        anySense,
        (sense) => void expect(applyFields(lexicon.ontology, sense, asSent(sense)).json).toEqual(sense.json),
      ),
    );
  });

  test("of one field changes no other", () => {
    const name = fc.constantFrom("AGENT-OF", "HUMAN", "FIRM");
    const field = fc.constantFrom("definition", "concept", "subjectRole", "subjectConstraint");
    const verbs = anySense.filter(({ category, id }) => category === "V" && id !== MODAL.SENSE);
    fc.assert(
      fc.property(verbs, field, name, (sense, changed, value) => {
        const after = fieldsOf(applyFields(lexicon.ontology, sense, { ...asSent(sense), [changed]: value }));
        expect(after).toEqual({ ...fieldsOf(sense), [changed]: value, meaning: after.meaning });
      }),
    );
  });
});

test("a sense of any category can be made from nothing", () => {
  expect(created({ pattern: "sheep dog", concept: "dog" }, "N").json).toMatchObject({
    SENSE: "SHEEP_DOG-N1",
    "SEM-STRUC": "DOG",
  });
  expect(created({ pattern: "canine", concept: "DOG" }, "ADJ").id).toBe("CANINE-ADJ1");
  const roles = { subjectRole: "agent", objectRole: "theme", secondRole: "instrument" };
  expect(fieldsOf(created({ pattern: "lure X with Y", concept: "WORK", ...roles }))).toMatchObject({
    pattern: "lure X with Y",
    secondRole: "INSTRUMENT",
  });
});

test("an example that was attached by a slip can be removed, and that can be undone", () => {
  const shown = () => prepareSeed(lexicon, lexicon.get("EMPLOY-V1")).sentences;
  attachExample(lexicon, "ada", "EMPLOY-V1", "She employs a trick.");
  const removal = removeExample(lexicon, "ada", "EMPLOY-V1", "She employs a trick.");
  expect(lexicon.get("EMPLOY-V1").json).toEqual(verb("EMPLOY-V1"));
  expect(shown()).not.toContain("She employs a trick.");
  undo(lexicon, "ada", removal);
  expect(shown()).toContain("She employs a trick.");
});

test("an approved sense is a seed at once", () => {
  const entry = pending(workspace, "EMPLOY-V1", "bring in X");
  expect(seedIds(db, {})).not.toContain(entry.sense);
  decide(lexicon, "ada", "approve", [entry]);
  expect(seedIds(db, { ready: "yes" })).toContain(entry.sense);
});
