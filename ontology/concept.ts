export interface Row {
  slot: string;
  facet: string;
  filler: unknown;
}

/** A concept as the lab writes it: `name`, `isa` and concept fillers carry an `@`. */
export interface Concept {
  name: string;
  isa: string[];
  def?: string | null;
  local?: Row[];
  block?: Row[];
  private?: Record<string, { isa?: string[]; members?: string[] }>;
  /** The WordNet synset that the concept stands for, such as "02414542-v". */
  synset?: string;
  /** Set where that synset is one person, place or thing, whose words are names. */
  instance?: true;
}

/** "@hire" and "HIRE" are one concept. */
export const conceptName = (written: string): string => written.replace(/^@/, "").toUpperCase();

export const CASE_ROLES =
  "AGENT THEME BENEFICIARY EXPERIENCER INSTRUMENT SOURCE DESTINATION PATH LOCATION CAUSED-BY".split(" ");

export const isCaseRole = ({ slot }: Pick<Row, "slot">): boolean => CASE_ROLES.includes(slot.toUpperCase());

/** "tree fruit" for TREE-FRUIT, "safety" for SAFETY-ATTRIBUTE, and "dog" for WordNet's DOG.N.01. */
export const inWords = (name: string): string =>
  name
    .toLowerCase()
    .replace(/\.\w\.\d+$|-attribute$/, "")
    .replace(/[-_]/g, " ");
