import fc from "fast-check";
import { expect, test } from "vitest";
import { withValue } from "../../formats/json-edit.js";

test.each([
  ['{"a": 1.0, "b": "\\u00f6"}', { a: 1, b: "ö", c: { d: [1, 2] } }, '{"a": 1.0, "b": "\\u00f6", "c": {"d": [1, 2]}}'],
  ['{"a":1.0}\n', { a: 1, c: { d: 2 } }, '{"a":1.0,"c":{"d":2}}\n'],
  ['{\r\n\t"a": 1e3\r\n}', { a: 1000, c: { d: 2 } }, '{\r\n\t"a": 1e3,\r\n\t"c": {\r\n\t\t"d": 2\r\n\t}\r\n}'],
  ['{ "a": 1.0,  "b": 2.0, "c": 3.0 }', { b: 2, c: 3 }, '{ "b": 2.0, "c": 3.0 }'],
  ['{"a": 1.0, "b": 2.0}', { b: 2, a: 1 }, '{"b": 2.0, "a": 1.0}'],
  ['{\n  "a": {},\n  "b": [1.0]\n}', { a: { c: 1 }, b: [1, 2] }, '{\n  "a": {\n    "c": 1\n  },\n  "b": [1, 2]\n}'],
])("%j keeps its bytes around a change", (text, value, changed) => expect(withValue(text, value)).toBe(changed));

const object = fc.dictionary(fc.stringMatching(/^[a-d]$/), fc.jsonValue({ maxDepth: 3 }), { minKeys: 1 });
const indent = fc.constantFrom(0, 2, 4, "\t");

test("any change reads back as the new value", () => {
  fc.assert(
    fc.property(object, object, indent, (before, after, space) => {
      const changed = withValue(JSON.stringify({ x: before }, null, space), { x: after });
      expect(JSON.stringify(JSON.parse(changed))).toBe(JSON.stringify({ x: after }));
    }),
  );
});

test("adding a member and taking it out again gives the same bytes", () => {
  fc.assert(
    fc.property(object, fc.jsonValue(), indent, (before, added, space) => {
      const text = JSON.stringify(before, null, space);
      expect(withValue(withValue(text, { ...before, added }), before)).toBe(text);
    }),
  );
});
