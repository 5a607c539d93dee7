import { expect, test } from "vitest";
import { engineer, lab, sense } from "./support.js";

const definitions = ({ lexicon }) => lexicon.bodies().flatMap(({ WORD, DEF }) => (WORD === "FETCH" ? DEF : []));

/** Ada has written a sense, and Bo has got it. Then she gives it another definition and another meaning. */
function rewritten(share) {
  const folder = lab();
  const [ada, bo] = ["ada", "bo"].map((who) => engineer(folder, who));
  ada.set(sense("FETCH-V1", "BOSS"));
  bo.import(share(ada, folder));
  return { folder, ada, bo, rewrite: () => ada.set(sense("FETCH-V1", "FIRM")) };
}

test("a new sense that was rewritten is still one sense when it comes as a part", () => {
  const { ada, bo, rewrite } = rewritten((author) => author.patch());
  rewrite();
  bo.import(ada.patch());
  expect([definitions(bo), bo.clashes()]).toEqual([["to take on a FIRM"], []]);
});

test("it keeps the example that a colleague has given it meanwhile", () => {
  const { folder, ada, bo, rewrite } = rewritten((author, shared) => author.export(shared));
  rewrite();
  bo.set({ ...bo.sense("FETCH-V1"), EX: "they fetched a boss" });
  bo.import(ada.export(folder));
  expect([definitions(bo), bo.sense("FETCH-V1").EX]).toEqual([["to take on a FIRM"], "they fetched a boss"]);
});

test("a third person's sense under the same number stays another", () => {
  const { folder, bo } = rewritten((author) => author.patch());
  const cy = engineer(folder, "cy");
  cy.set(sense("FETCH-V1", "FIRM"));
  bo.import(cy.patch());
  expect(definitions(bo).sort()).toEqual(["to take on a BOSS", "to take on a FIRM"]);
});
