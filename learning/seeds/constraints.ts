import type { Lexicon } from "../../lexicon/store/lexicon.js";
import type { RoleFillers } from "../types.js";
import { admits } from "./fillers.js";
import { templateOf } from "./template.js";

const PLACES = ["subject", "object"] as const;

/**
 * For each of some sentences' nouns, the places where a seed's own constraints forbid them. The ontology's tell only what is
 * typical: it has SUPPOSITORY as what one inserts.
 */
export function forbiddenFor(lexicon: Lexicon, id: string, all: RoleFillers[]): (keyof RoleFillers)[][] {
  const slots = (templateOf(lexicon.ontology, lexicon.get(id))?.slots ?? []).map((slot) => ({
    ...slot,
    constraints: slot.constraints.filter(({ origin, facet }) => origin === id && facet !== "default"),
  }));
  return all.map((fillers) =>
    PLACES.filter((place) => {
      const noun = fillers[place];
      return (
        noun &&
        !admits(
          lexicon,
          slots.find((slot) => slot.place === place),
          noun,
        )
      );
    }),
  );
}
