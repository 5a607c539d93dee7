export type Span = [start: number, end: number];

/** A sentence that shows an expression. */
export interface Attestation {
  sentence: string;
  /** Where each word of the expression stands, in UTF-16 code units. */
  spans: Span[];
  source: string;
}

export interface Filler {
  place: string;
  span: Span;
}

export interface Hit extends Attestation {
  corpus: string;
  /** False where the publisher blanked out some words, so that the sentence cannot be an example. */
  whole: boolean;
  /** The span of the verb, where the search has one. */
  verb?: Span;
  /** The phrases that stand for the pattern's X, Y and Z, where the sentence shows them. They overlap no span. */
  fillers?: Filler[];
  /** True for "agreed with him on a price" under "agree on": the words belong together, but with a phrase between. */
  loose?: boolean;
  /** Whether the object stands before or after a particle, where the sentence shows it. */
  order?: "joined" | "separated" | "separated-by-pronoun";
}

export type Match = Pick<Hit, "spans" | "verb" | "fillers" | "order" | "loose">;

export interface RawSentence {
  text: string;
  line: number;
  /** The id that the file gives the text or sentence. */
  reference?: string;
  /** The file's own Universal Dependencies tags, as "offset:TAG" separated by spaces. */
  tags?: string;
}

export type Emit = (sentence: RawSentence) => void;
