// Validates a sentence that comes with its meaning, as an item of a gold set or of a lesson's examples does.
import type { Attestation } from "../../corpus/types.js";
import type { Question as Item } from "../../experience/types.js";
import { shownOf } from "../seeds/card.js";
import { showing } from "../sentences/showing.js";
import { asIfProposed } from "../strategies/paper.js";
import type { Method, Tools, Verdict } from "../types.js";
import { type Question, validate } from "./sentence.js";

export function questionOf(item: Item, strategy: Method["strategy"], tools: Tools): [Question, Attestation] {
  const { mwe, sentence } = item;
  const seed = shownOf(item.seed);
  const earlier = strategy === "paper" ? [asIfProposed(seed, mwe, tools)] : undefined;
  return [{ seed, pattern: mwe, earlier }, showing(mwe, [sentence])[0] ?? { sentence, spans: [], source: "" }];
}

export const validateGiven = (item: Item, strategy: Method["strategy"], tools: Tools): Promise<Verdict> =>
  validate(...questionOf(item, strategy, tools), tools);
