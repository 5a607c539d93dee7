// What the model is shown of a seed. Proposing, judging and writing open with this, and the seed's page prints the same text.
import { keyOf, PLACES, placesOf } from "../../english/pattern.js";
import { sensesOfExpression } from "../../english/phrasebook.js";
import type { Defined } from "../../experience/types.js";
import { baseKey } from "../../lexicon/lab-sense.js";
import { bindingOf } from "../../lexicon/meaning.js";
import type { Sense } from "../../lexicon/sense.js";
import { inWords } from "../../ontology/concept.js";
import type { Shown } from "../types.js";

/** These slots hold a modality or a phase together, and say nothing of who does what. */
const FORMAL_SLOTS = /^(SCOPE|ATTRIBUTED-TO|DOMAIN|RANGE|ELEMENTS|MEMBER)/;

/** "subject: agent, X: beneficiary" */
export function rolesOf({ subject, arguments: open, meaning }: Sense): string {
  const names = ["subject", ...PLACES];
  const roles = [subject, ...open.slice(0, PLACES.length)].flatMap((argument, at) => {
    const role = argument && bindingOf(meaning, argument.variable)?.role;
    return role && !FORMAL_SLOTS.test(role) ? `${names[at]}: ${inWords(baseKey(role))}` : [];
  });
  return roles.join(", ");
}

/** The lab leaves out articles and plurals, which the phrasebook may know: "buy the farm" for "buy farm". */
export function listedSpelling(pattern: string): string | undefined {
  const places = (some: string): string => JSON.stringify(placesOf(some));
  const bare = (some: string): string => keyOf(some.replaceAll(/\b[XYZ]\b/g, "place"));
  const spellings = sensesOfExpression(pattern)
    .map((sense) => sense.pattern)
    .filter((listed) => places(listed) === places(pattern) && bare(listed) === bare(pattern));
  return spellings.includes(pattern) ? pattern : spellings[0];
}

export const spelledOut = (pattern: string): string => listedSpelling(pattern) ?? pattern;

/** A verb sense that is known only by its definition and its sentences. */
export const shownOf = ({ verb, definition, sentences }: Defined): Shown => ({
  category: "V",
  word: verb,
  pattern: verb,
  definition,
  roles: "",
  hint: "",
  sentences,
});

export function cardOf({ pattern, definition, hint, roles, sentences }: Shown): string {
  const meaning = definition || hint;
  const shown = sentences.length ? `, as in: ${sentences.join(" ")}` : "";
  return `${roles && `[${roles}] `}"${pattern}"${meaning && ` (${meaning})`}${shown}`;
}
