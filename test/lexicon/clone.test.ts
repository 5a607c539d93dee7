import fc from "fast-check";
import { expect, test } from "vitest";
import { readPattern, wordsOf } from "../../english/pattern.js";
import { cloneSense } from "../../lexicon/clone.js";
import { seedObstacle } from "../../lexicon/readiness.js";
import { parseSense } from "../../lexicon/sense.js";
import { spellingsOf } from "../../lexicon/spellings.js";
import { inDialect } from "../../lexicon/syntax/dialects.js";
import { noun, role, verb } from "../support/knowledge.js";

const cloned = (json, pattern, choices?) => cloneSense(parseSense(json), pattern, choices);

const keys = (syntax) =>
  Object.entries(syntax)
    .filter(([key, value]) => typeof value === "object" && !Array.isArray(value) && key !== "SUBJECT")
    .map(
      ([key, value]) =>
        `${key}${value["ROOT-WORD"] ? "=" : ""}${value.POSSESSIVE ? "'s" : ""}${value.NUMBER ? ":PL" : ""}${keys(value) ? `{${keys(value)}}` : ""}`,
    )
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
  ["take X's side", "DIRECTOBJECT={N's}"],
  ["pull X's leg", "DIRECTOBJECT={N's}"],
  ["show X the ropes", "INDIRECTOBJECT DIRECTOBJECT=:PL"],
  ["come to the aid of X", "PP={OBJ={PP={OBJ}}}"],
  ["take the form of X", "DIRECTOBJECT={PP={OBJ}}"],
  ["let X go", "DIRECTOBJECT V="],
  ["send X packing", "DIRECTOBJECT V="],
  ["take X seriously", "DIRECTOBJECT ADV="],
  ["make redundant", "DIRECTOBJECT ADJ="],
])("%s is %s", (pattern, shape) => expect(keys(cloned(verb("EMPLOY-V1"), pattern)["SYN-STRUC"])).toBe(shape));

test.each([
  ["back off", "PREP-PART="],
  ["sit tight", "ADJ="],
  ["hit the road", "DIRECTOBJECT="],
  ["meet one's maker", "DIRECTOBJECT={N's}"],
  ["pull oneself together", "DIRECTOBJECT= PREP-PART="],
  ["throw in the towel", "PREP-PART= DIRECTOBJECT="],
  ["hand in one's notice", "PREP-PART= DIRECTOBJECT={N's}"],
  ["fall in love", "PP={OBJ=}"],
  ["call it quits", "DIRECTOBJECT= ADJ="],
  ["toss and turn", "CONJ= V="],
])("without an object, %s is %s", (pattern, shape) =>
  expect(keys(cloned(intransitive, pattern)["SYN-STRUC"])).toBe(shape),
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
  const clone = cloned(seed, "take a knife to X");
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

const seedWith = (syntax, meaning) =>
  verb("SEED-V1", { "SYN-STRUC": { SUBJECT: noun(1), ROOT: "$VAR0", CAT: "V", ...syntax }, "SEM-STRUC": meaning });
const phrase = (word, object) => ({ ROOT: "$VAR3", "ROOT-WORD": word, OPT: "+", OBJ: object });
const NULL = { "NULL-SEM": "+" };

const decide = seedWith({ XCOMP: { ROOT: "$VAR2", CAT: "V" } }, { DECIDE: { AGENT: role(1), THEME: role(2) } });
const reveal = seedWith({ COMP: { ROOT: "$VAR2", CAT: "V" } }, { REVEAL: { AGENT: role(1), THEME: role(2) } });
const resign = seedWith(
  { PP: phrase("FROM", noun(4)) },
  { RESIGN: { AGENT: role(1), THEME: role(4) }, "^$VAR3": NULL },
);
const talk = seedWith(
  { DIRECTOBJECT: noun(2), PP: phrase("INTO", { ...noun(4), V: { FORM: "PROGRESSIVE", CAT: "V" } }) },
  { CONVINCE: { AGENT: role(1), BENEFICIARY: role(2), THEME: role(4) }, "^$VAR3": NULL },
);

test.each([
  ["make up one's mind to do X", decide, "PREP-PART= DIRECTOBJECT={N's} XCOMP", [2]],
  ["make up one's mind", decide, "PREP-PART= DIRECTOBJECT={N's} XCOMP", [2]],
  ["let on that X", reveal, "PREP-PART= COMP", [2]],
  ["step down (from X)", resign, "PREP-PART= PP={OBJ}", [4]],
  ["talk X into doing Y", talk, "DIRECTOBJECT PP={OBJ{V}}", [2, 4]],
  ["talk X into Y", talk, "DIRECTOBJECT PP={OBJ}", [2, 4]],
  ["win over X", talk, "PREP-PART= DIRECTOBJECT", [2]],
])("%s takes the seed's arguments", (pattern, seed, shape, variables) => {
  const clone = cloned(seed, pattern);
  expect(keys(clone["SYN-STRUC"])).toBe(shape);
  expect(parseSense(clone).arguments.map(({ variable }) => variable)).toEqual(variables);
});

test("stores a plural as its lemma, a reflexive as the list of them, and brackets as optional", () => {
  const syntax = (seed, pattern) => cloned(seed, pattern)["SYN-STRUC"];
  expect(syntax(verb("TRAIN-V1"), "show X the ropes").DIRECTOBJECT).toMatchObject({ "ROOT-WORD": "ROPE" });
  expect(syntax(intransitive, "rise from the ashes").PP.OBJ).toMatchObject({ "ROOT-WORD": "ASH", NUMBER: "PL" });
  expect(syntax(intransitive, "pull oneself together").DIRECTOBJECT["ROOT-WORD"]).toContain("THEMSELVES");
  expect(syntax(resign, "step down (from X)").PP.OPT).toBe("+");
  const { OPT, ADJ } = syntax(intransitive, "strike (emotional) chord").DIRECTOBJECT;
  expect([OPT, ADJ.OPT]).toEqual([undefined, "+"]);
});

test("drops the role of a phrase that it drops, and keeps a phrase that the meaning rests on", () => {
  expect(cloned(talk, "win over X")["SEM-STRUC"].CONVINCE).toEqual({ AGENT: role(1), BENEFICIARY: role(2) });
  const limit = seedWith(
    { DIRECTOBJECT: noun(2), PP: phrase("TO", noun(4)) },
    { RESTRICT: { AGENT: role(1), THEME: role(2), RANGE: ["<=", ["VALUE", "^$VAR4"]] }, "^$VAR3": NULL },
  );
  expect(cloned(limit, "hold down X")["SYN-STRUC"].PP).toEqual(limit["SYN-STRUC"].PP);
});

test("keeps a word's alternatives only under the seed's own verb", () => {
  const seed = seedWith(
    { PP: { ROOT: "$VAR3", "ROOT-WORD": ["AT", "INTO"], OBJ: noun(2) } },
    verb("A-V1")["SEM-STRUC"],
  );
  const word = (pattern) => cloned(seed, pattern, { shape: "prepositional" })["SYN-STRUC"].PP["ROOT-WORD"];
  expect([word("seed at X"), word("glance at X")]).toEqual([["AT", "INTO"], "AT"]);
});

test("keeps what stands before the verb", () => {
  const seems = { ...reveal, "SYN-STRUC": { ...reveal["SYN-STRUC"], SUBJECT: noun(1, "IT") } };
  expect(parseSense(seems).pattern).toBe("seed that X");
  expect(cloned(seems, "turn out that X")["SYN-STRUC"].SUBJECT).toEqual(noun(1, "IT"));
});

test.each([
  [{ WORD: "DEFAULT_VERB" }, /placeholder/],
  [{ WORD: "DID_NOT" }, /not the base form/],
  [{ "SYN-STRUC": { SUBJECT: noun(1, "IT"), ROOT: "$VAR0" } }, /fixed words before its verb: "it"/],
  [{ "SYN-STRUC": resign["SYN-STRUC"], "SEM-STRUC": "RESIGN" }, /^$/],
  [seedWith({ "PREP-PART": noun(2, "ON"), DIRECTOBJECT: noun(3) }, { "^$VAR1": { NEEDS: role(2) } }), /the word "on"/],
])("a sense that is no seed gives its own reason: %#", (fields, reason) =>
  expect(seedObstacle(parseSense(verb("SEED-V1", fields))) ?? "").toMatch(reason),
);

test("the engineer's choice of a word's kind stands", () => {
  const kinds = new Map([["after", "preposition"]]);
  expect(keys(cloned(verb("CHASE-V1"), "go after X", { kinds })["SYN-STRUC"])).toBe("PP={OBJ}");
});

test.each([
  ...["someone", "somebody", "something", "sb", "sth", "sb/sth", "x"].map((word) => [`take ${word} on`, "take X on"]),
  ["pull someone's leg", "pull X's leg"],
  ["pull someone’s leg", "pull X's leg"],
  ["make up your mind", "make up one's mind"],
  ["pull yourself together", "pull oneself together"],
  ["talk somebody into doing something", "talk X into doing Y"],
  ["to take on X", "take on X"],
  ["taking on X", "take on X"],
  ["took on X", "take on X"],
  [' "To TAKE  On X" ', "take on X"],
  ["call it quits", "call it quits"],
])("%s is read as %s", (typed, pattern) => expect(readPattern(typed)).toBe(pattern));

test("keeps an optional phrase and an optional object", () => {
  const PP = phrase("WITH", noun(4));
  const meaning = { INGEST: { AGENT: role(1), THEME: role(2), INSTRUMENT: role(4) }, "^$VAR3": NULL };
  const syntax = { SUBJECT: noun(1), ROOT: "$VAR0", CAT: "V", DIRECTOBJECT: { ...noun(2), OPT: "+" }, PP };
  const clone = cloned(verb("EAT-V1", { "SYN-STRUC": syntax, "SEM-STRUC": meaning }), "eat up X");
  expect(clone["SYN-STRUC"]).toMatchObject({ "PREP-PART": { ROOT: "$VAR5" }, DIRECTOBJECT: { OPT: "+" }, PP });
});

test.each([
  ["take a shot", /no place for the object/],
  ["X up", /starts with its verb/],
  ["give X to X", /more than one X/],
  ["take <b>", /not a word. Try "take b"/],
  ["go ".repeat(13), /at most 12 words/],
])("refuses %s", (pattern, message) => expect(() => cloned(verb("EMPLOY-V1"), pattern)).toThrow(message));

const particle = fc.constantFrom("up", "off", "away", "on");
const preposition = fc.constantFrom("at", "to", "with");
const fixed = fc.constantFrom("a shot", "stock", "the lid", "the ropes", "one's foot", "a blind eye", "oneself");
const tail = (...choices) =>
  fc
    .oneof(...choices.map((words) => fc.tuple(...words.map((it) => (typeof it === "string" ? fc.constant(it) : it)))))
    .map((words) => words.join(" "));

test.each([
  [
    "an object",
    verb("EMPLOY-V1"),
    tail(
      [particle, "X"],
      ["X", particle],
      [fc.oneof(particle, fixed), preposition, "X"],
      ["X", preposition, fixed],
      ["X's", fc.constantFrom("side", "hands")],
      [preposition, "the aid of X"],
    ),
  ],
  ["no object", intransitive, tail([particle], [fixed], [particle, fixed], [fixed, preposition, fixed])],
  ["an infinitive", decide, tail([fc.oneof(particle, fixed), "to do X"])],
  ["a clause", reveal, tail([fc.oneof(particle, fixed), "that X"])],
  ["an optional phrase", resign, tail([particle, "(from X)"])],
  ["a gerund", talk, tail(["X (into doing Y)"], [particle, "X (into doing Y)"], ["X", particle, "(into doing Y)"])],
])(
  "with %s, a clone of a clone reads back as its pattern and its seed's meaning, in both dialects",
  (_, json, tails) => {
    fc.assert(
      fc.property(tails, tails, fc.constantFrom("keyed", "listed"), (first, second, dialect) => {
        const seed = inDialect(json, dialect).sense;
        const pattern = `put ${second}`;
        const { PROVENANCE: _, ...clone } = cloned(cloned(seed, `take ${first}`), pattern);
        const read = parseSense(clone);
        expect(Array.isArray(clone["SYN-STRUC"])).toBe(dialect === "listed");
        expect(read.pattern).toBe(pattern.replace(/ (a|the)(?= )/g, ""));
        expect(spellingsOf(read)).toContain(wordsOf(pattern));
        expect(read.meaning.key).toBe(parseSense(json).meaning.key);
      }),
    );
  },
);
