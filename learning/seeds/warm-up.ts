import { setImmediate as pause } from "node:timers/promises";
import { guessBase } from "../../english/new-verbs.js";
import { sensesOfExpression } from "../../english/phrasebook.js";
import { withArticle } from "../../english/phrases.js";
import { synsetsOfVerb } from "../../english/synsets.js";
import { listingsWith } from "../../english/thesaurus.js";
import { usageIn } from "./usage.js";

const STEPS = [
  () => synsetsOfVerb("hire"),
  () => guessBase("facetimed"),
  () => sensesOfExpression("take on"),
  () => listingsWith("take on"),
  () => usageIn("The farm hired the workers.", ["hire"], "hire X"),
  () => withArticle("table"),
];

/** Loads the dictionaries and the parser that sentences are written and read with, so that no page waits for them. */
export async function warmUp(): Promise<void> {
  for (const step of STEPS) {
    await pause(); // lets a waiting request go first
    step();
  }
}
