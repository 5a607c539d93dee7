import { remembered } from "../../common/collections.js";
import type { Sense } from "../../lexicon/sense.js";
import { keptWhile } from "../../lexicon/store/kept.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import type { RoleFillers } from "../types.js";
import { admits } from "./fillers.js";
import { type Slot, templateOf } from "./template.js";

const PLACES = ["subject", "object"] as const;

/** The ontology's constraints tell only what is typical: it has SUPPOSITORY as what one inserts. */
const slotsThatForbid = ({ ontology }: Lexicon, sense: Sense): Slot[] =>
  (templateOf(ontology, sense)?.slots ?? [])
    .map((slot) => ({
      ...slot,
      constraints: slot.constraints.filter(({ origin, facet }) => origin === sense.id && facet !== "default"),
    }))
    .filter(({ constraints, excluded }) => constraints.length + excluded.length > 0);

/** A seed's slots are asked for with each of its candidates' sentences. A sense that has changed is another object. */
const keptSlots = keptWhile(
  (lexicon) => lexicon.stamp(),
  () => new WeakMap<Sense, Slot[]>(),
);

/** For each of some sentences' nouns, the places where a seed's own constraints forbid them. */
export function forbiddenFor(lexicon: Lexicon, id: string, all: RoleFillers[]): (keyof RoleFillers)[][] {
  const sense = lexicon.get(id);
  const slots = remembered(keptSlots(lexicon), sense, () => slotsThatForbid(lexicon, sense));
  return all.map((fillers) =>
    PLACES.filter((place) => {
      const [noun, slot] = [fillers[place], slots.find((one) => one.place === place)];
      return noun && slot && !admits(lexicon, slot, noun);
    }),
  );
}
