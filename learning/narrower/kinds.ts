// The narrower verbs that a lexicon has already. They show which concepts and properties its authors use for such verbs.
import { type Addition, baseKey, isObject, variablesIn } from "../../lexicon/lab-sense.js";
import { endOf } from "../../lexicon/scale.js";
import type { Sense } from "../../lexicon/sense.js";
import { fillerSchema } from "../../lexicon/sense-schema.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import { seedIds } from "../../lexicon/store/seeds.js";
import type { Kind } from "../types.js";
import { ROLE_WORDS } from "./allowed.js";

/** The one fixed slot of a verb that is otherwise a plain concept, if that is a place on a scale or a role's filler. */
export function additionIn({ ontology }: Lexicon, { meaning }: Sense): Addition | undefined {
  const { frames, head = "", concept } = meaning;
  const slots = frames[head];
  const isEvent = concept !== "EVENT" && ontology.isA(concept, "EVENT");
  const hasOneFrame = Object.keys(frames).every((key) => key === head || key.startsWith("^"));
  if (!isObject(slots) || !isEvent || !hasOneFrame) return undefined;
  const [[key = "", slot] = [], ...more] = Object.entries(slots).filter(([, value]) => variablesIn(value).length === 0);
  const { data: filler } = fillerSchema.safeParse(isObject(slot) ? (slot.VALUE ?? slot.SEM ?? slot.DEFAULT) : slot);
  if (filler === undefined || more.length > 0) return undefined;
  const property = baseKey(key);
  const isRole = property in ROLE_WORDS && typeof filler === "string" && !!ontology.find(filler);
  return isRole || endOf(filler) ? { property, filler } : undefined;
}

export function kindsIn(lexicon: Lexicon): Kind[] {
  return seedIds(lexicon.db, {}).flatMap((id) => {
    const sense = lexicon.get(id);
    const addition = additionIn(lexicon, sense);
    return addition ? [{ word: sense.word, concept: sense.meaning.concept, addition }] : [];
  });
}
