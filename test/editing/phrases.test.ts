import { describe, expect, test } from "vitest";
import { checkSense } from "../../lexicon/checks.js";
import { applyFields } from "../../lexicon/editing/apply.js";
import { ADJECTIVE_SYNTAX } from "../../lexicon/editing/blank.js";
import { fieldsOf } from "../../lexicon/editing/fields.js";
import { meaningInWords } from "../../lexicon/meaning-in-words.js";
import { parseSense } from "../../lexicon/sense.js";
import { inDialect } from "../../lexicon/syntax/dialects.js";
import { withBindings } from "../../reading/bindings.js";
import { noun, role, verb } from "../support/knowledge.js";
import { nounSense, phrase, workspaceWith } from "./support.js";

const { ontology } = workspaceWith().lexicon;
const NOTHING = { "NULL-SEM": "+" };
const adjective = (meaning) => ({ ...nounSense("KEEN", meaning), CAT: "ADJ", "SYN-STRUC": ADJECTIVE_SYNTAX });
const edited = (json, fields) => applyFields(ontology, parseSense(json), fields);
const inWords = (sense) => meaningInWords(ontology, sense, { withPhrases: true });

describe("a noun's own phrases", () => {
  const hiring = nounSense("HIRING", "HIRE");
  const both = edited(hiring, { phrases: "(of X) (by Y)", objectConstraint: "BOSS" });

  test("are written as the lab writes them, with the usual roles", () => {
    expect(both.json).toMatchObject({
      WORD: "HIRING",
      "SYN-STRUC": {
        ROOT: "$VAR0",
        PP: { ...phrase(1, "OF", noun(2)), OPT: "+" },
        "PP-1": { ...phrase(3, "BY", noun(4)), OPT: "+" },
      },
      "SEM-STRUC": { HIRE: { THEME: role(2, { SEM: "BOSS" }), AGENT: role(4) }, "^$VAR1": NOTHING, "^$VAR3": NOTHING },
    });
    expect(fieldsOf(both)).toMatchObject({ phrases: "(of X) (by Y)", objectRole: "THEME", secondRole: "AGENT" });
    expect(checkSense(ontology, both)).toEqual([]);
  });

  test("keep their roles by their letters, and take them along when they go", () => {
    const one = edited(both.json, { phrases: "through Y" });
    expect(fieldsOf(one).phrases).toBe("through X");
    expect(one.json["SEM-STRUC"]).toEqual({ HIRE: { AGENT: role(4) }, "^$VAR3": NOTHING });
    expect(edited(both.json, { phrases: "" }).json).toEqual(hiring);
  });

  test("fill the event of a noun for its doer", () => {
    const hirer = edited(nounSense("HIRER", { HUMAN: { "AGENT-OF": "HIRE" } }), { phrases: "of X" });
    expect(inWords(hirer)).toBe("a human that hires X");
  });

  test.each([
    ["dependence on X", "DEPENDENCE", "on X"],
    ["wish to do X", "WISH", "to do X"],
    ["way (of doing X)", "WAY", "(of doing X)"],
    ["vitamin X", "VITAMIN_X", ""],
  ])("can be typed with the word: %s", (pattern, word, phrases) => {
    const sense = edited(hiring, { pattern });
    expect([sense.json.WORD, fieldsOf(sense).phrases]).toEqual([word, phrases]);
  });

  test.each([
    [{ phrases: "of" }, "cannot be read"],
    [{ phrases: "red X" }, "cannot be read"],
    [{ phrases: "of X by X" }, "a letter twice"],
    [{ objectRole: "THEME" }, "has no place"],
  ])("%j is refused", (fields, message) => expect(() => edited(hiring, fields)).toThrow(message));
});

describe("an adjective's own phrase", () => {
  const keen = adjective({ "^$VAR1": { EAGERNESS: 0.8 } });

  test("stands inside its element, after the noun, and binds in an example", () => {
    const { json } = edited(keen, { pattern: "keen on X", examples: "She is keen on music." });
    expect(JSON.stringify(json["SYN-STRUC"])).toBe(
      JSON.stringify({ ...noun(1), MODS: { ROOT: "$VAR0", CAT: "ADJ", PP: phrase(2, "ON", noun(3)) } }),
    );
    expect(json["SEM-STRUC"]).toEqual({ "^$VAR1": { EAGERNESS: 0.8, RELATION: role(3) }, "^$VAR2": NOTHING });
    expect(withBindings(json)["EXAMPLE-BINDINGS"]).toEqual(["SHE-1", "IS", "KEEN-0", "ON-2", "MUSIC-3"]);
  });

  test("can be a role of a concept that takes the property's place", () => {
    const fields = { phrases: "on X", concept: "HIRE", property: "", subjectRole: "agent", objectRole: "instrument" };
    const sense = edited(keen, fields);
    expect(sense.json["SEM-STRUC"]).toEqual({ HIRE: { AGENT: role(1), INSTRUMENT: role(3) }, "^$VAR2": NOTHING });
    expect(inWords(sense)).toBe("that hires using X");
  });

  test("gives a case role to the event that the noun has, and not to the noun", () => {
    const sense = edited(adjective({ "^$VAR1": { RELATION: "HIRE" } }), { phrases: "on X", objectRole: "theme" });
    expect(sense.json["SEM-STRUC"]).toEqual({
      "^$VAR1": { RELATION: { VALUE: "REFSEM1" } },
      REFSEM1: { HIRE: { THEME: role(3) } },
      "^$VAR2": NOTHING,
    });
  });

  test("stays in the listed dialect", () => {
    const sense = edited(inDialect(keen, "listed").sense, { phrases: "on X" });
    expect(sense.json["SYN-STRUC"].map((element) => element.var ?? element.type)).toEqual([1, "root", 2, 3]);
    expect(fieldsOf(sense)).toMatchObject({ phrases: "on X", objectRole: "RELATION" });
  });
});

test.each([
  ["bind to X", {}, "PP"],
  ["feed on X", {}, "PP"],
  ["take on X", {}, "PREP-PART"],
  ["bind up X", {}, "PREP-PART"],
  ["bind to X", { kind: "to=particle" }, "PREP-PART"],
])("the typed pattern %s with %j has a %s", (pattern, more, key) => {
  const { json } = edited(verb("EMPLOY-V1"), { pattern, ...more });
  expect(Object.keys(json["SYN-STRUC"])[3]).toBe(key);
});
