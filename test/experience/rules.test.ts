import { expect, test } from "vitest";
import { shuffled } from "../../common/collections.js";
import { traitNamed, traitsOf } from "../../experience/described.js";
import { typedLesson } from "../../experience/memory.js";
import { kindsNamedBy, readRules } from "../../experience/read-rule.js";
import { reasonWords, subjectsNamedBy } from "../../experience/reason-words.js";
import { shiftBy, totalShift } from "../../experience/rules.js";
import { TRAITS } from "../../experience/traits/all.js";
import { memorySchema, VALIDATION } from "../../experience/types.js";

function described(written, more = {}) {
  const [pattern, category = "V"] = written.split("/");
  return { category, traits: traitsOf({ pattern, category, seed: "DRINK-V1", sources: [], features: {}, ...more }) };
}

test.each([
  ["We list no slang", -1, ["snuff it", "kick the bucket"], ["pass away"]],
  [
    "No informal, slang or British expressions.",
    -1,
    ["conk out", "swot up on X", "megabucks/N"],
    ["put off X", "sofa/N"],
  ],
  [
    'no light-verb constructions ("take a sip of")',
    -1,
    ["make a decision", "go for a swim"],
    ["take on X", "make one's way"],
  ],
  ["We never use expressions containing body parts", -1, ["give X a hand", "lose heart"], ["hand over X"]],
  ["No phrasal verbs with up or out", -1, ["give up X", "find out X"], ["put off X"]],
  ["Avoid expressions with “get”", -1, ["get rid of X"], ["give up X"]],
  ["No expressions whose verb is go, get or come", -1, ["go off", "come across X"], ["put off X"]],
  ["Nothing longer than three words", -1, ["take a look at X"], ["look up to X"]],
  ["We keep expressions to 2 words.", -1, ["look up to X"], ["look at X"]],
  ["No expressions with one's or oneself", -1, ["meet one's end", "take X's side", "stuff oneself"], ["call it quits"]],
  ["No entries that repeat the seed's verb", -1, ["drink up X"], ["knock back X"]],
  ["We list only phrasal verbs", -1, ["take a sip of X"], ["put off X", "sofa/N"]],
  ["No idioms, except those with a body part", -1, ["kick the bucket"], ["pull X's leg", "put off X"]],
  ["Drop expressions with 'the'", -1, ["hit the road"], ["hit a snag"]],
  ["No weapons or clothing.", -1, ["spike X's guns", "lose one's shirt", "dagger/N"], ["hit the road", "sofa/N"]],
  ["We list no colour words", -1, ["turn red"], ["turn sour"]],
  ["No formal expressions", -1, ["partake of X", "set forth X"], ["put off X", "conk out"]],
  ["We list only formal expressions", -1, ["conk out"], ["put off X"]],
  ["Only verbs with particles or prepositions", -1, ["take a sip of X"], ["put off X", "look at X"]],
  ["No passives", -1, ["be made up of X"], ["be short of X"]],
  ["No four-word expressions", -1, ["take a look at X"], ["look up to X"]],
  ["No metaphors from war", -1, ["do battle with X"], ["hit the road"]],
  ["No idioms of more than four words", -1, ["go the way of all flesh"], ["kick the bucket"]],
  ["No expressions without an object", -1, ["pass away"], ["put off X"]],
  ["No definite article", -1, ["hit the road"], ["hit a snag"]],
  ["No verbs with both a particle and a preposition", -1, ["put up with X"], ["put off X", "look at X"]],
  ["Phrasal verbs are welcome, even where only near in meaning", 1, ["put off X"], ["look at X"]],
  ["No derivatives of the seed", -1, ["have a drink"], ["take a sip of X"]],
  ["No jargon", 0, [], ["talk gibberish"]],
  ["No euphemisms", -1, ["pass away"], ["kick the bucket"]],
  ["No Americanisms", -1, ["goof around"], ["swot up on X"]],
  ["No free combinations", -1, ["climb up X"], ["give up X", "take a sip of X"]],
  ["Nothing about finance", -1, ["foot the bill for X"], ["pay attention to X"]],
  ["No nautical metaphors", -1, ["learn the ropes"], ["take a shot at X"]],
  ["No irregular verbs", -1, ["give up X", "lead to X", "shed light on X"], ["look up X", "use up X", "try on X"]],
  ["No phrasal verbs (verb plus adverb particle).", -1, ["give up X"], ["take a sip of X"]],
  ["No idioms (except those with a body part).", -1, ["kick the bucket"], ["give X a hand"]],
  ["No figurative idioms; keep to literal expressions.", -1, ["sweeten the pill"], ["give up X"]],
  ["Nothing too grand for us", 0, [], ["pass away"]],
  ["No up/out verbs", -1, ["give up X", "find out X"], ["put off X"]],
  ["No copula", -1, ["be short of X"], ["turn red"]],
  ["Nothing circular", -1, ["drink up X", "have a drink"], ["take a sip of X"]],
  ["No expressions over our three-word limit", -1, ["take a look at X"], ["look up to X"]],
  ["No inchoatives", -1, ["turn red", "get caught"], ["go off", "be short of X"]],
  ["No causatives", -1, ["make X plain", "bring X to an end"], ["give X a hand", "put X off"]],
  ["No gendered expressions", -1, ["be one's own man", "chairman/N"], ["manage X"]],
  ["Nothing over two fixed words, not counting optional parts", -1, ["look up to X"], ["look at X"]],
  ["No split entries, as a rule (a last preposition does not count)", -1, ["call X off"], ["look at X"]],
  ["Drop what contains the sense's own headword", -1, ["drink up X", "have a drink"], ["knock back X"]],
  ["No noun or adjective made from the seed", -1, ["have a drink"], ["take a sip of X"]],
  ["No entries without our usual places, optional ones included", 0, [], ["look at X"]],
  ["No numerals", -1, ["take five"], ["take a break"]],
  ["No proper names", -1, ["cross the rubicon"], ["cross the line"]],
  ["No hyphens", -1, ["x-ray/N", "well-off/ADJ"], ["garden hose/N"]],
  ["Phrasal verbs are not welcome", -1, ["put off X"], ["look at X"]],
  ["Slang counts.", 1, ["snuff it"], ["pass away"]],
  ["We don't reject slang", 1, ["snuff it"], ["pass away"]],
  ["We don't care about length", 0, [], ["go to great lengths", "put up with X"]],
  ["It does not matter whether an entry is informal", 0, [], ["snuff it"]],
  ["We have no rule about phrasal verbs", 0, [], ["put off X"]],
  ["We don't care for slang", -1, ["snuff it"], ["pass away"]],
  ["Slang is no problem", 1, ["snuff it"], ["pass away"]],
  ["Answer No when the object is a machine.", 0, [], ["put off X"]],
  ["Slang.", 0, [], ["snuff it"]],
])("%s", (text, direction, moved, unmoved) => {
  const directionOf = (written) => Math.sign(shiftBy({ rules: readRules(text) }, described(written)));
  expect(moved.map(directionOf)).toEqual(moved.map(() => direction));
  expect(unmoved.map(directionOf)).toEqual(unmoved.map(() => 0));
});

test("one sentence can go both ways, and the nearest sense's gloss and marks count", () => {
  const lesson = { rules: readRules("No British expressions, but a narrower one is welcome") };
  const shifts = [{ registers: ["british"] }, { gloss: "drink quickly" }, { gloss: "swallow a liquid" }].map((more) =>
    Math.sign(shiftBy(lesson, described("put away X", more))),
  );
  expect(shifts).toEqual([-1, 1, 0]);
});

test("an entry is emphatic where its gloss has a word of high degree", () => {
  const lesson = { rules: readRules("Nothing emphatic") };
  const shifts = ["destroy completely", "clean with a cloth"].map((gloss) =>
    shiftBy(lesson, described("wipe out X", { gloss })),
  );
  expect(shifts).toEqual([-5, 0]);
});

test("a topic is found in what an entry means, in any category", () => {
  const lesson = { rules: readRules("Nothing about death or marriage") };
  const isLowered = ([written, seed]) => shiftBy(lesson, described(written, { seed })) < 0;
  const about = { "kick the bucket": "DIE-V1", "tie the knot": "MARRY-V1", "demise/N": "DECEASE-N1" };
  const others = { "put off X": "POSTPONE-V1", "pass on X": "RELAY-V1", "couch/N": "SOFA-N1" };
  expect(Object.entries({ ...about, ...others }).filter(isLowered)).toEqual(Object.entries(about));
});

test("no welcome offsets a ban", () => {
  const rulings = ["Phrasal verbs are welcome.", 'Nothing with "up".'].map((text) => ({ rules: readRules(text) }));
  expect(["put off X", "give up X"].map((pattern) => totalShift(rulings, described(pattern)))).toEqual([1, -5]);
});

test("each description that the page offers is read as a ban on something", () => {
  for (const [name, { says }] of Object.entries(TRAITS)) {
    const rules = readRules(`No entries that ${says}.`);
    const traits = /"|informal, /.test(says) ? expect.any(Array) : [name];
    expect(rules[0], says).toEqual({ traits, shift: -5 });
  }
});

test("any text gives rules that can be stored, and that name known traits", () => {
  const pieces =
    `no not only except but or , . " ' “ ( ) { } {0} {zz} slang idiom with up "get" verb is constructor __proto__
    more than 9 words too specific over prefer welcome about death metaphors from without é \\ $& one's body-part get-expressions`.split(
      /\s+/,
    );
  for (let seed = 0; seed < 300; seed++) {
    const text = shuffled(pieces, seed)
      .slice(0, 1 + (seed % 14))
      .join(" ");
    const lesson = typedLesson(text);
    memorySchema.parse({ version: 1, tasks: [{ name: "t", ...VALIDATION, lessons: [lesson] }] });
    const named = lesson.rules.flatMap(({ traits, without = [] }) => [...traits, ...without]);
    const unknown = [
      ...named,
      ...kindsNamedBy(text).flatMap(({ kind }) => kind.flatMap(({ traits }) => traits)),
    ].filter((name) => !traitNamed(name));
    expect(unknown, text).toEqual([]);
  }
});

test("the words of reasons hint only at traits that there are, and name subjects", () => {
  expect(reasonWords().traits.filter(({ name }) => !TRAITS[name])).toEqual([]);
  expect(["combat", "animal", "court"].map(subjectsNamedBy)).toEqual([["war", "violence"], ["animals"], []]);
});
