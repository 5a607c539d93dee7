import { expect, test } from "vitest";
import { wordsOf } from "../../english/pattern.js";
import { cloneSense } from "../../lexicon/clone.js";
import { parseSense } from "../../lexicon/sense.js";
import { type ShapeChoices, shapeOf } from "../../lexicon/shape.js";
import { spellingsOf } from "../../lexicon/spellings.js";
import { inDialect } from "../../lexicon/syntax/dialects.js";
import { inWordOrder } from "../../lexicon/syntax/part.js";
import { verb } from "../support/knowledge.js";

const kinds = (pattern: string, choices?: ShapeChoices): string =>
  inWordOrder(shapeOf(pattern, choices))
    .map(({ kind }) => kind)
    .join(" ");

test.each([
  ["make X's hair stand on end", "possessor object verb preposition object"],
  ["make X's blood run cold", "possessor object verb adjective"],
  ["make X's mouth water", "possessor object verb"],
  ["make ends meet", "object verb"],
  ["make the fur fly", "object verb"],
  ["hear a pin drop", "object verb"],
  ["let sleeping dogs lie", "adjective object verb"],
  ["make X laugh", "object verb"],
  ["let X have it", "object verb object"],
  ["set X's pulse racing", "possessor object verb"],
  ["have one's heart set on X", "possessor object adjective preposition object"],
  ["make one's presence felt", "possessor object adjective"],
])("an object does or undergoes something in %s", (pattern, expected) => expect(kinds(pattern)).toBe(expected));

test.each([
  ["make a phone call", "adjective object"],
  ["make a career change", "adjective object"],
  ["make small talk", "adjective object"],
  ["make eye contact", "adjective object"],
  ["have a heart attack", "adjective object"],
  ["make one's last stand", "possessor adjective object"],
  ["make X captain", "indirect object"],
  ["let off steam", "particle object"],
  ["let blood", "object"],
  ["let X loose", "object adjective"],
  ["go to sleep", "preposition object"],
  ["put X to use", "object preposition object"],
  ["set up home", "particle object"],
])("%s has no second verb", (pattern, expected) => expect(kinds(pattern)).toBe(expected));

test.each([
  ["come to pass", "particle verb"],
  ["get to know X", "particle verb object"],
  ["lead X to believe Y", "object particle verb object"],
  ["go fishing", "verb"],
  ["go missing", "adjective"],
  ["go bust", "adjective"],
  ["drive home X", "adverb object"],
  ["move heaven and earth", "object conjunction object"],
  ["sit up and take notice", "particle conjunction verb object"],
])("%s is %s", (pattern, expected) => expect(kinds(pattern)).toBe(expected));

test("the engineer's choice of a kind or a shape comes first", () => {
  expect(kinds("make one's stage debut", { kinds: new Map([["debut", "noun"]]) })).toBe("possessor adjective object");
  expect(kinds("come to pass", { shape: "prepositional" })).toBe("preposition object");
  expect(kinds("go to sleep", { kinds: new Map([["sleep", "verb"]]) })).toBe("particle verb");
});

test.each(["make X's hair stand on end", "set X's pulse racing", "let X have it", "get to know X", "drive home X"])(
  "a clone answers to %s in both dialects",
  (pattern) => {
    const clone = cloneSense(parseSense(verb("SCARE-V1")), pattern);
    const listed = inDialect(clone, "listed");
    if ("obstacle" in listed) throw new Error(listed.obstacle);
    for (const sense of [clone, listed.sense]) expect(spellingsOf(parseSense(sense))).toContain(wordsOf(pattern));
  },
);
