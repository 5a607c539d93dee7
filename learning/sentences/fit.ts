import { lacksObject, showsObject } from "../../corpus/objects.js";
import { queryOf } from "../../corpus/query.js";
import type { Attestation } from "../../corpus/types.js";
import { placesOf } from "../../english/pattern.js";
import type { LexiconLookUps, Seed } from "../types.js";
import { type Setting, settingOf } from "./setting.js";
import { showing } from "./showing.js";

/**
 * Whether a sentence has an object where the entry would. "She waited out the rain" says nothing for "wait out", nor
 * "We hunkered down" for "hunker down X", nor "It suffocated them with fumes" for "suffocate with X".
 */
export function fitsEntry(seed: Seed, pattern: string, { sentence, spans }: Attestation): boolean {
  if (seed.category !== "V") return true;
  const [first, second] = placesOf(pattern).filter(({ optional }) => !optional);
  if (!first) return !showsObject(sentence, spans);
  // The matcher has already seen to a possessor, a clause and a second place.
  if (first.form !== "noun" || second) return true;
  if (queryOf(pattern).decide(sentence)?.loose) return false;
  return !!seed.places[0]?.optional || !lacksObject(sentence, spans);
}

const PLACES = ["subject", "object"] as const;

const isPerson = (setting: Setting, place: (typeof PLACES)[number]): boolean | undefined => {
  const kind = place === "subject" ? setting.subjectKind : setting.objectKind;
  return kind && kind !== "vague" ? kind === "person" : undefined;
};

/**
 * The sentences whose subject and object could fill the seed's roles. A person does not stand where the seed's own
 * examples all have things, nor the other way round. A constraint counts unless one of those examples breaks it too.
 */
export async function fittingRoles<Found extends Attestation>(
  seed: Seed,
  found: Found[],
  lexicon: LexiconLookUps,
): Promise<Found[]> {
  if (seed.category !== "V" || found.length === 0) return found;
  const examples = showing(
    seed.pattern,
    seed.sentences.filter((sentence) => !seed.generated.includes(sentence)),
  );
  const settings = [...examples, ...found].map(({ sentence, spans }) => settingOf(sentence, spans));
  const own = settings.slice(0, examples.length);
  const forbidden = await lexicon.forbidden(
    seed.id,
    settings.map(({ nouns }) => nouns),
  );
  const excused = forbidden.slice(0, own.length).flat();
  const places = PLACES.filter((place) => place === "subject" || seed.hasObject);
  return found.filter((_, at) =>
    places.every((place) => {
      const setting = settings[own.length + at];
      const kind = setting && isPerson(setting, place);
      const usual = own.flatMap((example) => isPerson(example, place) ?? []);
      const isOtherKind = kind !== undefined && usual.length > 0 && !usual.includes(kind);
      return !isOtherKind && (excused.includes(place) || !forbidden[own.length + at]?.includes(place));
    }),
  );
}
