import { readLeia } from "../../formats/leia-read.js";
import { noteStarterCorpus } from "../../lexicon/store/base.js";
import { readFilter } from "../../review/table/filter.js";
import { findSenseIds } from "../../review/table/find.js";
import { knowledgeFolder, noun, role, verb } from "../support/knowledge.js";
import { emptyWorkspace } from "../support/workspace.js";

export const meaning = (concept, roles = { AGENT: role(1), THEME: role(2) }) => ({ "SEM-STRUC": { [concept]: roles } });

export const word = (id, concept, changes = {}) => {
  const [, WORD, CAT] = /^(.+)-([A-Z]+)\d+$/.exec(id);
  return {
    SENSE: id,
    WORD,
    CAT,
    DEF: "",
    EX: "",
    "SYN-STRUC": { ROOT: "$VAR0", CAT },
    "SEM-STRUC": concept,
    ...changes,
  };
};

const TAKE_ON = {
  SUBJECT: noun(1),
  ROOT: "$VAR0",
  CAT: "V",
  "PREP-PART": { ROOT: "$VAR3", CAT: "PREP", "ROOT-WORD": "ON" },
  DIRECTOBJECT: noun(2),
};

export const SENSES = [
  verb("EMPLOY-V1", { SYNONYMS: ["ENGAGE"] }),
  verb("EMPLOY-V10", { ...meaning("WORK"), EX: "NIL" }),
  verb("EMPLOY-V2", { ...meaning("DEAL", { AGENT: role(1, { SEM: "FIRM" }), THEME: role(2) }), DEF: "NIL" }),
  verb("TAKE-V1", { "SYN-STRUC": TAKE_ON }),
  verb("TEASE-V1", meaning("TEEZE")),
  verb("VEX-V1", meaning("TEEZE")),
  verb("SEND-V1", meaning("DEAL", { AGENT: role(1), PATH: role(2) })),
  word("*COMMA*-PUNCT1", ""),
  word("10-NUM1", ""),
  word("OF-PREP1", ""),
  word("SMALL_FIRM-N1", "FIRM"),
];

export function maintained(senses = SENSES) {
  const workspace = emptyWorkspace();
  const source = knowledgeFolder(senses);
  workspace.import(readLeia(source));
  noteStarterCorpus(workspace.db);
  const found = (filter, order?) => findSenseIds(workspace.lexicon, readFilter(filter), order);
  return { workspace, lexicon: workspace.lexicon, db: workspace.db, found, source };
}
