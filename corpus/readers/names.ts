export const FORMATS = [
  "wrapped",
  "lines",
  "table",
  "html",
  "srt",
  "vtt",
  "jsonl",
  "tagged",
  "vertical",
  "conllu",
  "coca",
  "coca-tagged",
] as const;
export type Format = (typeof FORMATS)[number];

const DESCRIPTIONS: Record<Format | "wordnet", string> = {
  wordnet: "WordNet's example sentences",
  wrapped: "plain text whose sentences run over line ends",
  lines: "plain text in which a line end ends a sentence",
  table: "a table (CSV or TSV)",
  html: "HTML",
  srt: "SRT subtitles",
  vtt: "WebVTT subtitles",
  jsonl: "JSON Lines",
  tagged: "word_TAG or word/TAG text",
  vertical: "a vertical file, with a token a line",
  conllu: "CoNLL-U or CoNLL-U Plus",
  coca: "COCA's linear text",
  "coca-tagged": "COCA's word, lemma and PoS",
};

export const describeFormat = (format: string): string =>
  Object.entries(DESCRIPTIONS).find(([name]) => name === format)?.[1] ?? format;
