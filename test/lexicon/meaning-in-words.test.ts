import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readLeia } from "../../formats/leia-read.js";
import { meaningInWords } from "../../lexicon/meaning-in-words.js";
import { parseSense } from "../../lexicon/sense.js";
import { knowledgeFolder, role, verb } from "../support/knowledge.js";
import { emptyWorkspace } from "../support/workspace.js";

function wordsFor(meanings, CAT = "V") {
  const workspace = emptyWorkspace();
  workspace.import(readLeia(knowledgeFolder()));
  const sense = (meaning) => parseSense(verb("TRY-V1", { CAT, "SEM-STRUC": meaning }));
  return meanings.map((meaning) => meaningInWords(workspace.lexicon.ontology, sense(meaning)));
}

const ref = (number) => ({ VALUE: `REFSEM${number}` });
const hiring = { HIRE: { AGENT: role(1), THEME: role(2) } };
const size = { "ABSTRACT-OBJECT": { DOMAIN: role(2), REPRESENTS: "SIZE" } };
const change = (sign) => ({
  "CHANGE-EVENT": { AGENT: role(1), PRECONDITION: ref(1), EFFECT: ref(2) },
  REFSEM1: size,
  REFSEM2: size,
  CONSTRAINT: [sign, ["VALUE", "REFSEM1.RANGE"], ["VALUE", "REFSEM2.RANGE"]],
});

const CASES = {
  V: {
    "hire X": hiring,
    "hire X (not a boss)": { HIRE: { AGENT: role(1), THEME: role(2, { SEM: ["NOT", "BOSS"] }) } },
    "hire using X": { HIRE: { AGENT: role(1), INSTRUMENT: role(2) } },
    "hire X (a boss)": { HIRE: { AGENT: role(1), BENEFICIARY: role(2, { SEM: "BOSS" }) } },
    "be hired by X": { HIRE: { AGENT: role(2), THEME: role(1) } },
    "fall from X": { FALL: { THEME: role(1), SOURCE: role(2) } },
    "complain concerning X": { COMPLAIN: { AGENT: role(1), THEME: role(2) } },
    "annoy X": { ANNOY: { EXPERIENCER: role(2), "CAUSED-BY": role(1) } },
    "work together with X": { WORK: { AGENT: role(1), "AGENT-1": role(2) } },
    "be high in size": { "ABSTRACT-OBJECT": { DOMAIN: role(1), RANGE: 0.8, REPRESENTS: "SIZE" } },
    "cause X to hire a boss": { HIRE: { AGENT: role(2), THEME: "BOSS", "CAUSED-BY": role(1) } },
    "hire X, causing working (by X) being impossible": {
      HIRE: { ...hiring.HIRE, EFFECT: ref(1) },
      REFSEM1: { WORK: { AGENT: role(2) } },
      MODALITY: { TYPE: "POTENTIAL", VALUE: 0, SCOPE: ref(1) },
    },
    "begin X (an event)": { ASPECT: { PHASE: "BEGIN", SCOPE: role(2) }, "^$VAR2": { AGENT: role(1) } },
    "cease to hire X": { REFSEM1: hiring, ASPECT: { PHASE: "END", SCOPE: ref(1) } },
    "fail to hire X": { REFSEM1: hiring, MODALITY: { TYPE: "EPITEUCTIC", VALUE: 0, SCOPE: ref(1) } },
    "think ill of X": { MODALITY: { TYPE: "EVALUATIVE", VALUE: 0.1, SCOPE: role(2), "ATTRIBUTED-TO": role(1) } },
    "do something to X, causing the beginning of X": {
      EVENT: { AGENT: role(1), THEME: role(2), EFFECT: ref(1) },
      REFSEM1: { ASPECT: { PHASE: "BEGIN", SCOPE: role(2) } },
    },
    "make X high in anger": { "^$VAR2": { ANGER: 0.8, "CAUSED-BY": role(1) } },
    "raise the size of X": change("<"),
    "lower the size of X": change(">"),
    "pay attention to X": { "PAY-ATTENTION": { AGENT: role(1), THEME: role(2) } },
    "change the location of X": { "CHANGE-LOCATION": { AGENT: role(1), THEME: role(2) } },
    "connect X electrically": { "CONNECT-ELECTRICALLY": { AGENT: role(1), THEME: role(2) } },
    "cause X to experience nausea": { NAUSEA: { EXPERIENCER: role(2), "CAUSED-BY": role(1) } },
    "enter X": { ENTER: { AGENT: role(1), DESTINATION: role(2) } },
    "hire X, with low formality": { HIRE: { ...hiring.HIRE, FORMALITY: 0.2 } },
    "no meaning of its own": {},
  },
  N: {
    "a boss": "BOSS",
    "very low luminance": { "ABSTRACT-OBJECT": { DOMAIN: role(2), RANGE: 0.1, REPRESENTS: "LUMINANCE" } },
    "a human that is hired": { HUMAN: { "THEME-OF": "HIRE" } },
    "a firm used for hiring a boss": { FIRM: { "INSTRUMENT-OF": ref(1) }, REFSEM1: { HIRE: { THEME: "BOSS" } } },
    "a firm that is bad": { FIRM: {}, MODALITY: { TYPE: "EVALUATIVE", VALUE: 0, SCOPE: { VALUE: "FIRM" } } },
    "a group of humans": { SET: { "MEMBER-TYPE": "HUMAN", CARDINALITY: [">", 1] } },
    "a human that hires": { HUMAN: { "AGENT-OF": ref(1) }, REFSEM1: ["HIRE"] },
    "a human that does not hire": {
      HUMAN: { "AGENT-OF": ref(1) },
      REFSEM1: ["HIRE"],
      MODALITY: { TYPE: "EPISTEMIC", VALUE: 0, SCOPE: ref(1) },
    },
    "a firm used by a boss, not available": { FIRM: { "USED-BY": "BOSS", AVAILABLE: "NO" } },
    "a boss and a firm together": { SET: { ELEMENTS: { VALUE: "BOSS", "VALUE-1": "FIRM" } } },
    "a group of 4 bosses": { SET: { "MEMBER-TYPE": "BOSS", CARDINALITY: 4 } },
  },
  ADJ: {
    "very low in size": { "^$VAR1": { SIZE: 0.1 } },
    "that has no boss": {
      MODALITY: { TYPE: "EPISTEMIC", VALUE: 0, SCOPE: role(1) },
      "^$VAR1": { "HAS-OBJECT-AS-PART": "BOSS" },
    },
    "that does not work": {
      REFSEM1: { WORK: { AGENT: role(1) } },
      MODALITY: { TYPE: "EPISTEMIC", VALUE: 0, SCOPE: ref(1) },
    },
    "that is permitted to work": {
      REFSEM1: { WORK: { AGENT: role(1) } },
      MODALITY: { TYPE: "PERMISSIVE", VALUE: 1, SCOPE: ref(1) },
    },
    "in the past": { "^$VAR1": { TIME: ["<", ["FIND-ANCHOR-TIME"]] } },
    "high in physical flexibility": { "^$VAR1": { "FLEXIBILITY-PHYSICAL": 0.8 } },
    "whose color is red": { "^$VAR1": { COLOR: "RED" } },
    "related to a firm named New Mill": {
      "^$VAR1": { RELATION: ref(1) },
      REFSEM1: { FIRM: { "HAS-NAME": "NEW_MILL" } },
    },
  },
  ADV: {
    unsuccessful: { MODALITY: { TYPE: "EPITEUCTIC", VALUE: 0, SCOPE: role(1) } },
    "2 times": { SET: { "MEMBER-TYPE": role(1), CARDINALITY: 2 } },
    repeated: { ASPECT: { ITERATION: "MULTIPLE", SCOPE: role(1) } },
  },
};

describe("a meaning in words", () => {
  it.each(Object.entries(CASES))("says what a sense of category %s means", (category, cases) => {
    expect(wordsFor(Object.values(cases), category)).toEqual(Object.keys(cases));
  });

  it("has words for any SEM-STRUC, also one whose frames form a circle", () => {
    const name = fc.constantFrom(..."HIRE ASPECT MODALITY SET REFSEM1 REFSEM2 ^$VAR1 ^$VAR2 CONSTRAINT".split(" "));
    const slot = fc.constantFrom(..."AGENT THEME SCOPE DOMAIN RANGE EFFECT PRECONDITION SEM VALUE ASPECT".split(" "));
    const filler = fc.oneof(name, fc.record({ VALUE: name }), fc.array(name, { maxLength: 2 }), fc.constant(null));
    const frames = fc.dictionary(
      name,
      fc.oneof(fc.dictionary(slot, fc.oneof(filler, fc.dictionary(slot, filler))), filler),
    );
    const meanings = fc.sample(frames, { seed: 1, numRuns: 500 });
    for (const category of ["V", "N", "ADJ"])
      for (const words of wordsFor(meanings, category)) expect(words).not.toMatch(/^$|undefined|\[object/);
  });
});
