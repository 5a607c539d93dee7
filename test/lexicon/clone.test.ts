import fc from "fast-check";
import { expect, test } from "vitest";
import { wordsOf } from "../../english/pattern.js";
import { cloneSense } from "../../lexicon/clone.js";
import { frameOf, spellingsOf } from "../../lexicon/frame.js";
import { meaningOf } from "../../lexicon/meaning.js";
import { LISTED, noun, role, verb } from "../support/knowledge.js";

const keys = (syntax) =>
  Object.entries(syntax)
    .filter(([key, value]) => typeof value === "object" && key !== "SUBJECT")
    .map(([key, value]) => `${key}${value["ROOT-WORD"] ? "=" : ""}${value.OBJ ? `{${keys(value)}}` : ""}`)
    .join(" ");

const intransitive = verb("WAIT-V1", {
  "SYN-STRUC": { SUBJECT: noun(1), ROOT: "$VAR0", CAT: "V" },
  "SEM-STRUC": { WAIT: { AGENT: role(1) } },
});

test.each([
  ["go after X", "PREP-PART= DIRECTOBJECT"],
  ["go after", "PREP-PART= DIRECTOBJECT"],
  ["sober X up", "DIRECTOBJECT PREP-PART="],
  ["look forward to X", "PREP-PART= PP={OBJ}"],
  ["poke fun at X", "DIRECTOBJECT= PP={OBJ}"],
  ["take a shot at X", "DIRECTOBJECT= PP={OBJ}"],
  ["make light of X", "DIRECTOBJECT= PP={OBJ}"],
  ["put X on hold", "DIRECTOBJECT PP={OBJ=}"],
  ["force X open", "DIRECTOBJECT ADJ="],
  ["give X a try", "INDIRECTOBJECT DIRECTOBJECT="],
  ["recruit", "DIRECTOBJECT"],
])("%s is %s", (pattern, shape) => expect(keys(cloneSense(verb("EMPLOY-V1"), pattern)["SYN-STRUC"])).toBe(shape));

test.each([
  ["back off", "PREP-PART="],
  ["sit tight", "ADJ="],
  ["hit the road", "DIRECTOBJECT="],
])("without an object, %s is %s", (pattern, shape) =>
  expect(keys(cloneSense(intransitive, pattern)["SYN-STRUC"])).toBe(shape),
);

test("keeps the meaning and its variables, and numbers fixed words above all of them", () => {
  const meaning = { CUT: { AGENT: role(2), THEME: role(3) }, "^$VAR3": { "PART-OF": role(5) } };
  const seed = verb("CUT-V1", {
    "SYN-STRUC": { SUBJECT: noun(2), ROOT: "$VAR0", CAT: "V", DIRECTOBJECT: noun(3) },
    "SEM-STRUC": meaning,
    "MEANING-PROCEDURES": [["SEEK", "^$VAR6"]],
    "TMR-HEAD": "$VAR0",
    SYNONYMS: ["SEVER"],
    COMMENTS: "about the seed",
  });
  const clone = cloneSense(seed, "take a knife to X");
  expect(clone["SEM-STRUC"]).toEqual({ ...meaning, "^$VAR7": { "NULL-SEM": "+" }, "^$VAR8": { "NULL-SEM": "+" } });
  expect(clone).toMatchObject({
    WORD: "TAKE",
    EX: "",
    SYNONYMS: [],
    COMMENTS: "",
    LEARNED: true,
    "TMR-HEAD": "$VAR0",
    "MEANING-PROCEDURES": [["SEEK", "^$VAR6"]],
  });
  expect(clone["SYN-STRUC"]).toMatchObject({ DIRECTOBJECT: { "ROOT-WORD": "KNIFE" }, PP: { OBJ: { ROOT: "$VAR3" } } });
});

test("writes the listed dialect for a listed seed", () => {
  expect(cloneSense(verb("EMPLOY-V1", { "SYN-STRUC": LISTED }), "chip away at X")["SYN-STRUC"].slice(2)).toMatchObject([
    { type: "token", lemma: ["away"], var: 3 },
    {
      type: "constituency",
      contype: "PP",
      children: [
        { lemma: ["at"], var: 4 },
        { contype: "NP", var: 2 },
      ],
    },
  ]);
});

test("keeps an optional phrase and an optional object", () => {
  const phrase = { ROOT: "$VAR3", "ROOT-WORD": "WITH", OPT: "+", OBJ: noun(4) };
  const syntax = { SUBJECT: noun(1), ROOT: "$VAR0", CAT: "V", DIRECTOBJECT: { ...noun(2), OPT: "+" }, PP: phrase };
  const clone = cloneSense(verb("EAT-V1", { "SYN-STRUC": syntax }), "eat up X");
  expect(clone["SYN-STRUC"]).toMatchObject({ "PREP-PART": { ROOT: "$VAR5" }, DIRECTOBJECT: { OPT: "+" }, PP: phrase });
});

test.each([
  ["take a shot", /no place for the object/],
  ["X up", /starts with its verb/],
  ["give X to X", /more than one X/],
  ["take <b>", /not a word/],
  ["go ".repeat(13), /at most 12 words/],
])("refuses %s", (pattern, message) => expect(() => cloneSense(verb("EMPLOY-V1"), pattern)).toThrow(message));

test("every clone reads back as its pattern, with its seed's meaning, in both dialects", () => {
  const particle = fc.constantFrom("up", "off", "away", "on");
  const preposition = fc.constantFrom("at", "to", "with");
  const fixed = fc.constantFrom("a shot", "stock", "the lid");
  const tails = fc.oneof(
    fc.tuple(particle, fc.constant("X")),
    fc.tuple(fc.constant("X"), particle),
    fc.tuple(fc.oneof(particle, fixed), preposition, fc.constant("X")),
    fc.tuple(fc.constant("X"), preposition, fixed),
  );
  fc.assert(
    fc.property(tails, tails, fc.boolean(), (first, second, listed) => {
      const seed = verb("EMPLOY-V1", listed ? { "SYN-STRUC": LISTED } : {});
      const pattern = `put ${second.join(" ")}`;
      const clone = cloneSense(cloneSense(seed, `take ${first.join(" ")}`), pattern);
      expect(frameOf(clone).pattern).toBe(pattern.replace(/ (a|the) /, " "));
      expect(spellingsOf(clone)).toEqual([wordsOf(pattern)]);
      expect(meaningOf(clone)).toBe(meaningOf(seed));
      expect(clone["SEM-STRUC"]).toEqual(cloneSense(seed, pattern)["SEM-STRUC"]);
    }),
  );
});
