// The addresses of the list of gaps and of one gap's screen.
import { CATEGORY_NAMES, type Category } from "../english/pattern.js";
import type { GapKind, ListedGap } from "../runs/domain/list.js";
import { address } from "./params.js";

/** Which list is being worked through. */
export interface GapList {
  kind: GapKind;
  category?: Category;
}

export interface Place {
  word: string;
  category: Category;
  sentence?: string;
  concept?: string;
  list?: GapList;
  /** About where the gap is in its list. */
  at?: number;
}

export const listAddress = ({ kind, category }: GapList): string =>
  address("/gaps", { kind: kind === "words" ? undefined : kind, category: category && CATEGORY_NAMES[category] });

export const queryOfPlace = ({ list, category, ...place }: Place): Record<string, string | number | undefined> => ({
  ...place,
  category: CATEGORY_NAMES[category],
  kind: list?.kind,
  only: list?.category && CATEGORY_NAMES[list.category],
});

export const screenAddress = (place: Place, more: object = {}): string =>
  address("/gaps/teach", { ...queryOfPlace(place), ...more });

export const placeOfGap = ({ expression, category, concept }: ListedGap, list: GapList, at: number): Place => ({
  word: expression,
  category,
  concept,
  list,
  at,
});
