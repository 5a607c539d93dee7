import fc from "fast-check";
import { expect, test } from "vitest";
import { readPattern } from "../../english/pattern.js";
import { readExpressions, readSentences } from "../../learning/replies.js";
import { readYesOrNo } from "../../models/read.js";

const done = (text) => ({ text, finish: "done" });

test.each([
  ["Sure! Here are a few:\n1. take on\n2. **bring in** - to recruit", ["take on", "bring in"]],
  ["Sure! Here are a few: 1. take on 2. bring in", ["take on", "bring in"]],
  ["[figure out, take a shot, work out]", ["figure out", "take a shot", "work out"]],
  ['- "Put something on hold" (informal)\r\n- to take on sb.\r\nHope this helps!', ["put X on hold", "take on X"]],
  ["Here are some: take on, and bring in.", ["take on", "bring in"]],
  ["note down, jot down", ["note down", "jot down"]],
  ['{"expressions": ["snap up", "draft in", "rope in"]}', ["snap up", "draft in", "rope in"]],
  [
    'Here:\n```json\n[\n  {"phrase": "snap up", "meaning": "hire fast"},\n  {"phrase": "rope in"}\n]\n```',
    ["snap up", "rope in"],
  ],
  ['{"verb": "hire", "expressions": ["snap up"]}', ["snap up"]],
  [
    "| # | Expression | Meaning |\n|---|:--|---|\n| 1 | **snap up** | hire fast |\n| 2 | rope in | persuade |",
    ["snap up", "rope in"],
  ],
  ["Idea | Sense\n--- | ---\nsnap up | hire fast", ["snap up"]],
  [
    "1. **snap up**\n   - Meaning: hire fast\n   - Example: We did.\n2. *rope in*\n   - mostly British",
    ["snap up", "rope in"],
  ],
  ["- snap up\n- **Meaning:** hire fast\n- rope in\n    - mostly British", ["snap up", "rope in"]],
  ["### snap up\n- Meaning: hire fast\n\n**rope in**\nExample: We did, twice.", ["snap up", "rope in"]],
  ["snap up: hire, fast\nrope in - persuade, press", ["snap up", "rope in"]],
  ["Phrasal verbs: snap up, rope in\nSingle verbs: none", ["snap up", "rope in"]],
  ["Other ways to say it: snap up, rope in", ["snap up", "rope in"]],
  ["call it quits, took them on, let go, hope for", ["call it quits", "take X on", "let go", "hope for"]],
  [
    "- pull someone's leg\n- lose your temper\n- pull yourself together",
    ["pull X's leg", "lose one's temper", "pull oneself together"],
  ],
  ["talk someone into doing something, take (sb or sth) on", ["talk X into doing Y", "take X on"]],
  ["step down (from something), bow out (informal)", ["step down (from X)", "bow out"]],
  ["None.", []],
  ["There are no single verbs for this.", []],
  ['{"expressions": []}', []],
  ["", undefined],
])("expressions in %j", (text, expected) => expect(readExpressions(done(text))).toEqual(expected));

test("the last item of a cut-off list is dropped", () => {
  expect(readExpressions({ text: "take on, put up wi", finish: "cut-off" })).toEqual(["take on"]);
  expect(readExpressions({ text: '{"list": ["take on", "put up wi', finish: "cut-off" })).toEqual(["take on"]);
});

test.each([
  "They will *line up* a clerk.",
  "|| They will __line up__ a clerk.",
  "1. Example: They will `line up` a clerk.",
  '```json\n{"sentences": ["They will **line up** a clerk."]}\n```',
])("the sentence in %j has no markup", (text) =>
  expect(readSentences(done(text))).toEqual(["They will line up a clerk."]),
);

test.each([
  ['```json\n{"answer": "Yes"}\n```', true],
  ['{"answer": false}', false],
  ["**Answer:** no.", false],
  ["The answer is yes", true],
  ["No it does not", false],
  ["No doubt the user wants", undefined],
  ["Yes or no, it depends", undefined],
  ["Nothing", undefined],
])("the verdict in %j is %s", (text, verdict) => expect(readYesOrNo({ text })).toBe(verdict));

test("a reply of one sign over and over has nothing in it", () => {
  for (const sign of [" ", ":", "\n", "*", "_", "[", '{"', "(", "| ", "1. ", "- ", '"']) {
    const reply = done(`?${sign.repeat(200_000)}?`);
    expect([readExpressions(reply), readYesOrNo(reply)], sign).toEqual([undefined, undefined]);
  }
});

test("whatever a reply holds, what is read from it is in the notation", () => {
  const piece = fc.constantFrom(..."take| |on|someone|X|'s|(|)|,|\n|1. |- |**|:|\"|[|]|{|it|to ".split("|"));
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 25 }), (pieces) => {
      for (const pattern of readExpressions(done(pieces.join(""))) ?? [])
        expect(() => readPattern(pattern)).not.toThrow();
    }),
    { numRuns: 2000 },
  );
});

test("an apology around marked sentences is dropped", () => {
  const text = `"I apologize for the mix-up. Here are sentences with 'size up': || Let's size up the job. || She sized up her rival||"`;
  expect(readSentences(done(text))).toEqual(["Let's size up the job.", "She sized up her rival"]);
  expect(readSentences(done("|| We took on a cook.\n\nLet me know if you want more."))).toEqual(["We took on a cook."]);
});

test("a list reads back whatever its layout", () => {
  const item = fc
    .tuple(fc.constantFrom("take", "bring", "sign", "note"), fc.constantFrom("on", "in", "up with"))
    .map((words) => words.join(" "));
  const layouts = [
    (items) => items.join(", "),
    (items) => items.map((it, at) => `${at + 1}. **${it}**: a gloss`).join("\n"),
    (items) => `Okay:\n* ${items.join("\n* ")}`,
  ];
  fc.assert(
    fc.property(
      fc.uniqueArray(item, { minLength: 1 }),
      fc.constantFrom(...layouts),
      (items, layout) => void expect(readExpressions(done(layout(items)))).toEqual(items),
    ),
  );
});
