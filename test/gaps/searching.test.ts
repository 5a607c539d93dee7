import { expect, test } from "vitest";
import { ADJECTIVE_SYNTAX } from "../../lexicon/editing/blank.js";
import { meaningsLike, meaningsSought } from "../../runs/domain/meanings.js";
import { concept, conceptFiles, nounSense, phrase, verbWith, word, workspaceWith } from "../editing/support.js";
import { noun, role, verb } from "../support/knowledge.js";

const adjective = (WORD, slots) => ({
  ...nounSense(WORD, { "^$VAR1": slots }),
  CAT: "ADJ",
  SENSE: `${WORD}-ADJ1`,
  "SYN-STRUC": ADJECTIVE_SYNTAX,
});
const attributeNoun = (name, REPRESENTS) => ({
  ...nounSense(name, { OBJECT: { DOMAIN: role(2), REPRESENTS }, "^$VAR1": { "NULL-SEM": "+" } }),
  "SYN-STRUC": { ROOT: "$VAR0", CAT: "N", PP: { ...phrase(1, "OF", noun(2)), OPT: "+" } },
});
const scales = ["COST", "SIZE", "DENSITY", "ANGER"].map((name) => [
  `properties/${name}.prop`,
  { name, type: "scalar" },
]);

const { lexicon } = workspaceWith(
  [
    verbWith(
      "VALUE-V1",
      { DIRECTOBJECT: noun(2), PP: phrase(3, "AT", noun(4)) },
      { "SEM-STRUC": { HIRE: { AGENT: role(1), THEME: role(2), INSTRUMENT: role(4) } } },
    ),
    verb("VALUE-V2"),
    verbWith("VALUE-V3", { "PREP-PART": word(3, "UP", "PREP"), DIRECTOBJECT: noun(2) }),
    attributeNoun("PRICE", "COST"),
    attributeNoun("SIZE", "SIZE"),
    adjective("MAD", { ANGER: 0.8 }),
    adjective("HAIRY", { "MADE-OF": "DOG" }),
  ],
  { ...Object.fromEntries(scales), ...conceptFiles(concept("MAD-DOG", ["DOG"])) },
);
const gap = (word, category) => ({ word, category, hasObject: true, uses: [] });

test("like a verb are also its senses with a preposition, which they keep", () => {
  const meanings = meaningsLike(lexicon, gap("rate", "V"), "value");
  expect(meanings.map(({ like, sense }) => [like, sense.PROVENANCE.pattern])).toEqual([
    ["VALUE-V2", "rate X"],
    ["VALUE-V1", "rate X at Y"],
  ]);
});

test.each([
  ["density", "DENSITY"],
  ["price", "COST"],
])("a noun's search for %s finds the attribute %s", (text, REPRESENTS) => {
  const frames = meaningsSought(lexicon, gap("heft", "N"), text).map(({ sense }) => sense["SEM-STRUC"].OBJECT);
  expect(frames).toEqual([{ DOMAIN: role(2), REPRESENTS }]);
});

test("a search for made does not find mad", () => {
  expect(meaningsSought(lexicon, gap("woolly", "ADJ"), "made").map(({ like }) => like)).toEqual(["HAIRY-ADJ1"]);
  expect(meaningsSought(lexicon, gap("artefact", "N"), "made")).toEqual([]);
});
