import { UserError } from "../common/errors.js";
import { asEnglish, BARE_PREPOSITIONS } from "../english/mending.js";
import {
  elementsOf,
  mweOf,
  OBJECT,
  PLACES,
  placesOf,
  readPattern,
  verbOf,
  wordsOf,
  writePlace,
} from "../english/pattern.js";
import { phrasebook, sensesOfExpression } from "../english/phrasebook.js";
import { PREPOSITIONS } from "../english/words.js";
import type { Argument, Sense } from "./sense.js";
import { shapeOf } from "./shape.js";

const endsInPreposition = (pattern: string): boolean => PREPOSITIONS.has(pattern.split(" ").at(-1) ?? "");

/** Where the phrasebook has X, unless it also has it last: "take X aback", "give X the nod". */
function listedPlacement(pattern: string): string | undefined {
  const listed = sensesOfExpression(wordsOf(pattern))
    .map((sense) => sense.pattern)
    .filter((other) => other.replace(` ${OBJECT}`, "") === pattern && other !== pattern);
  return listed.find((other) => other.endsWith(OBJECT)) ?? listed[0];
}

/** "take on X", "make X redundant" and "put X on hold". "take a shot" has no place, since its object is taken. */
function withObject(pattern: string): string | undefined {
  const listed = listedPlacement(pattern);
  if (listed) return listed;
  const parts = shapeOf(pattern);
  const last = parts.at(-1);
  const hasNoun = parts.some(({ kind }) => kind === "object");
  const isStranded = last?.kind === "particle" && parts.length > 1 && hasNoun;
  if (!last || isStranded || (!hasNoun && endsInPreposition(pattern)) || parts[0]?.kind === "conjunction")
    return `${pattern} ${OBJECT}`;
  return hasNoun ? undefined : pattern.replace(" ", ` ${OBJECT} `);
}

function noPlace(pattern: string, place: string): UserError {
  const longer = phrasebook().find((sense) => sense.pattern.startsWith(`${pattern} `) && sense.pattern.includes(place));
  const example = longer ? `"${longer.pattern}"` : '"take a shot at X" or "put X on hold"';
  const what = place === OBJECT ? "the object" : `the seed's argument ${place}`;
  return new UserError(
    `"${mweOf(pattern)}" has no place for ${what}. Show where it goes with ${place}, as in ${example}.`,
  );
}

/** A later argument goes last, in the seed's own manner: "to Y", "to do Y". */
function withArgument(pattern: string, { form, marker }: Argument, place: string): string | undefined {
  const isThing = form === "noun" || form === "possessor";
  if (isThing && place === OBJECT) return withObject(pattern);
  const written = writePlace(place, isThing ? "noun" : form);
  if (form === "infinitive" || form === "clause") return `${pattern.replace(/ (to|that)$/, "")} ${written}`;
  if (endsInPreposition(pattern) || (!marker && (!isThing || elementsOf(pattern).length === 1)))
    return `${pattern} ${written}`;
  return marker && `${pattern} ${marker} ${written}`;
}

/** In "set aside for", the preposition waits for the later of two places. */
function withMissing(typed: string, missing: { argument: Argument; place: string }[]): string {
  const last = typed.split(" ").at(-1) ?? "";
  const waits = missing.length > 1 && !missing[0]?.argument.marker && BARE_PREPOSITIONS.includes(last);
  const waiting = waits ? ` ${last}` : "";
  let pattern = typed.slice(0, typed.length - waiting.length);
  for (const one of missing) {
    const { argument, place } = one;
    const placed = place && withArgument(one === missing.at(-1) ? pattern + waiting : pattern, argument, place);
    if (!placed && !argument.optional) throw noPlace(pattern, place);
    pattern = placed || pattern;
  }
  return asEnglish(pattern) ?? pattern;
}

/** A typed pattern in the notation, with a place for each argument that the seed's meaning needs. */
export function completePattern(seed: Sense, typed: string): string {
  const pattern = readPattern(typed);
  const written = placesOf(pattern).map(({ place }) => place);
  const spare = written.find((place) => PLACES.indexOf(place) >= seed.arguments.length);
  if (spare)
    throw new UserError(
      `${seed.id} is "${seed.pattern}", which has no ${spare === OBJECT ? "object" : spare}. Remove the ${spare} from "${pattern}".`,
    );
  const missing = seed.arguments
    .map((argument, at) => ({ argument, place: PLACES[at] ?? "", at }))
    .filter(
      ({ argument, place, at }) => !written.includes(place) && !argument.adjunct && !(argument.optional && at > 0),
    );
  return missing.length ? withMissing(pattern, missing) : pattern;
}

/** Roles that any verb can fill with its usual preposition. The others depend on the verb. */
const FREE_ROLES = /^(INSTRUMENT|LOCATION|TIME|PURPOSE|MANNER|SOURCE|DESTINATION|PATH|DURATION)/;

/** These follow from a meaning, whichever verb has it: one hires, or takes on, someone as a clerk. */
const FREE_MARKERS = ["as", "for", "about", "from"];

/** Whether an expression can take one of its seed's optional phrases: "eat up X (with Y)", not "win over X (into Y)". */
export function canTake(pattern: string, { marker, form }: Argument, role: string): boolean {
  if (marker && pattern.split(/[ (]/).includes(marker)) return false;
  if (marker && form === "noun" && (FREE_ROLES.test(role) || FREE_MARKERS.includes(marker))) return true;
  const listed = sensesOfExpression([wordsOf(pattern), marker].filter(Boolean).join(" "));
  const hasOneMore = (other: string): boolean =>
    verbOf(other) === verbOf(pattern) &&
    placesOf(other).length > placesOf(pattern).length &&
    placesOf(other).at(-1)?.form === form;
  return listed.some((sense) => hasOneMore(sense.pattern));
}
