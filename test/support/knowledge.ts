import { folder } from "./cleanup.js";

export const noun = (variable, word?) => ({ ROOT: `$VAR${variable}`, CAT: "N", ...(word && { "ROOT-WORD": word }) });
export const role = (variable, facets = {}) => ({ VALUE: `^$VAR${variable}`, ...facets });

export const verb = (id, changes = {}) => ({
  CAT: "V",
  DEF: "to give a job to",
  EX: "the mill employs weavers",
  "SYN-STRUC": { SUBJECT: noun(1), ROOT: "$VAR0", CAT: "V", DIRECTOBJECT: noun(2) },
  "SEM-STRUC": { HIRE: { AGENT: role(1), THEME: role(2) } },
  SYNONYMS: [],
  SENSE: id,
  WORD: id.replace(/-V\d+$/, ""),
  ...changes,
});

export const LISTED = [
  { type: "dependency", deptype: "NSUBJ", var: 1 },
  { type: "root" },
  { type: "dependency", deptype: "DOBJ", var: 2 },
];

const row = (slot, filler, facet = "sem") => ({ slot, facet, filler });
const concept = (name, parents, local = [], block = []) => ({
  name: `@${name}`,
  isa: parents.map((parent) => `@${parent}`),
  def: "",
  local,
  block,
});

const CONCEPTS = [
  concept("ALL", []),
  concept("OBJECT", ["ALL"]),
  concept("HUMAN", ["OBJECT"]),
  concept("BOSS", ["HUMAN"]),
  concept("FIRM", ["OBJECT"]),
  concept("EVENT", ["ALL"], [row("agent", "@HUMAN"), row("theme", "@OBJECT"), row("instrument", "@OBJECT")]),
  concept("WORK", ["EVENT"], [row("agent", "@BOSS", "default")], [row("theme", "@OBJECT")]),
  concept("DEAL", ["EVENT"], [row("theme", "@HUMAN")], [row("instrument", "*")]),
  concept("HIRE", ["WORK", "DEAL"]),
];

const nounSense = (word, meaning) => ({
  CAT: "N",
  "SYN-STRUC": { ROOT: "$VAR0", CAT: "N" },
  "SEM-STRUC": meaning,
  SENSE: `${word}-N1`,
  WORD: word,
});
const NOUNS = Object.entries({
  MANAGER: "BOSS",
  WOMAN: "HUMAN",
  ACTOR: "HUMAN",
  HE: "HUMAN",
  QWERTYTEST2: "HUMAN",
  DFG: "BOSS",
}).map((pair) => nounSense(...pair));

/** A tiny knowledge folder with the given senses, and any other files. */
export function knowledgeFolder(senses = [verb("EMPLOY-V1")], others = {}) {
  const files = Object.fromEntries(CONCEPTS.map((it) => [`concepts/${it.name.slice(1)}.ont`, it]));
  for (const sense of [...senses, ...NOUNS]) {
    files[`words/${sense.WORD}.word`] ??= { word: sense.WORD, senses: {} };
    files[`words/${sense.WORD}.word`].senses[sense.SENSE] = sense;
  }
  return folder({ ...files, ...others });
}
