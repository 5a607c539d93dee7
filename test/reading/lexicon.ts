// A small lexicon with one sense of each shape that the reader must handle.
import { readLeia } from "../../formats/leia-read.js";
import { noteStarterCorpus } from "../../lexicon/store/base.js";
import { knowledgeFolder, noun, role, verb } from "../support/knowledge.js";
import { emptyWorkspace } from "../support/workspace.js";

const head = { ROOT: "$VAR0", CAT: "V" };
const word = (variable, text, CAT = "PREP") => ({ ROOT: `$VAR${variable}`, CAT, "ROOT-WORD": text });
const phrase = (variable, text, more = {}) => ({ ...word(variable, text), ...more, OBJ: noun(variable + 1) });
const after = (rest) => ({ SUBJECT: noun(1), ...head, ...rest });
const clause = { ROOT: "$VAR2", CAT: "V" };

const sense = (id, syntax, meaning, EX = "") => {
  const [, WORD, CAT] = /^(.*)-([A-Z]+)\d+$/.exec(id);
  return { CAT, DEF: "", EX, "SYN-STRUC": syntax, "SEM-STRUC": meaning, SENSE: id, WORD };
};
const nounOf = (id, concept) => sense(id, { ROOT: "$VAR0", CAT: "N" }, concept);
const modifier = (CAT) => ({ MODS: { ROOT: "$VAR0", CAT }, ROOT: "$VAR1", CAT: CAT === "ADJ" ? "N" : "V" });
const doing = (concept, theme = role(2)) => ({ [concept]: { AGENT: role(1), THEME: theme } });
const modality = (TYPE, VALUE, variable) => ({ MODALITY: { TYPE, VALUE, SCOPE: role(variable) } });

const SENSES = [
  verb("EMPLOY-V1", { EX: "the firm employs actors", "SEM-STRUC": doing("HIRE", role(2, { SEM: "HUMAN" })) }),
  sense("EMPLOY-V2", after({ DIRECTOBJECT: noun(2) }), doing("USE", role(2, { SEM: "TOOL" })), "he employs a hammer"),
  sense("TAKE-V1", after({ DIRECTOBJECT: noun(2) }), doing("TAKE"), "he took the hammer"),
  sense(
    "TAKE-V2",
    after({ "PREP-PART": word(3, "UP"), DIRECTOBJECT: noun(2) }),
    doing("LIFT"),
    "he took up the hammer",
  ),
  sense("GIVE-V1", after({ INDIRECTOBJECT: noun(3), DIRECTOBJECT: noun(2) }), {
    GIVE: { AGENT: role(1), THEME: role(2), BENEFICIARY: role(3) },
  }),
  sense("LISTEN-V1", after({ PP: phrase(2, "TO", { OPT: "+" }) }), doing("HEAR", role(3)), "he listened to the actor"),
  sense("HEED-V1", after({ DIRECTOBJECT: noun(2) }), doing("HEAR")),
  sense("SEDATE-V1", after({ DIRECTOBJECT: noun(2) }), doing("SEDATE")),
  sense("DISMISS-V1", after({ DIRECTOBJECT: noun(2) }), doing("DISMISS")),
  sense("SAY-V1", after({ COMP: clause }), doing("SAY")),
  sense("WANT-V1", after({ XCOMP: clause }), { ...modality("VOLITIVE", 1, 2), "^$VAR2": { AGENT: role(1) } }),
  sense("START-V1", after({ XCOMP: clause }), { ASPECT: { PHASE: "BEGIN", SCOPE: role(2) } }),
  sense("CAN-AUX1", modifier("AUX"), modality("POTENTIAL", 1, 1)),
  sense("NOT-ADV1", modifier("ADV"), modality("EPISTEMIC", 0, 1)),
  sense("BIG-ADJ1", modifier("ADJ"), { "^$VAR1": { SEM: "TOOL", SIZE: 0.8 } }),
  sense("BIG-ADJ2", modifier("ADJ"), { "^$VAR1": { SEM: "HUMAN", IMPORTANCE: 0.8 } }),
  sense(
    "WITH-PREP1",
    { ROOT: "$VAR1", CAT: "V", PP: { ROOT: "$VAR0", CAT: "PREP", OBJ: noun(2) } },
    {
      "^$VAR1": { INSTRUMENT: role(2) },
    },
  ),
  nounOf("HAMMER-N1", "TOOL"),
  nounOf("FIRE-N1", "FIRE"),
  nounOf("FIRM-N1", "FIRM"),
  nounOf("HAND-N1", "TOOL"),
  nounOf("HAND-N2", "BOSS"),
  nounOf("CLAW_HAMMER-N1", "TOOL"),
];

const concept = (name, parent, local = [], block = []) => [
  `concepts/${name}.ont`,
  { name: `@${name}`, isa: [`@${parent}`], def: "", local, block },
];
const theme = (filler) => ({ slot: "theme", facet: "sem", filler });
const CONCEPTS = [
  ...["USE", "TAKE", "LIFT", "GIVE", "HEAR", "SAY", "DISMISS"].map((name) => concept(name, "EVENT")),
  concept("SEDATE", "HIRE"),
  concept("PAY", "DEAL", [theme("@FIRM")], [theme("@HUMAN"), theme("@OBJECT")]),
  concept("TOOL", "OBJECT"),
  concept("FIRE", "OBJECT"),
];

export function readingWorkspace(more = []) {
  const workspace = emptyWorkspace();
  workspace.import(readLeia(knowledgeFolder([...SENSES, ...more], Object.fromEntries(CONCEPTS))));
  noteStarterCorpus(workspace.db);
  return workspace;
}
