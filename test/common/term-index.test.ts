import { expect, test } from "vitest";
import { TermIndex } from "../../common/term-index.js";

const termsOf = (text) => new Set(text.split(" "));
const index = new TermIndex(["a small dog", "a small cat", "a small house", "a large parrot"], termsOf);

test("a document is nearest to itself, with a likeness of 1", () => {
  const [first] = index.nearest(termsOf("a small cat"), 4);
  expect(first).toEqual({ item: "a small cat", likeness: expect.closeTo(1) });
});

test("a rare term counts for more than a common one", () =>
  expect(index.nearest(termsOf("small parrot"), 1).map(({ item }) => item)).toEqual(["a large parrot"]));

test("a query that shares no term finds nothing", () => expect(index.nearest(termsOf("zebra"), 4)).toEqual([]));
