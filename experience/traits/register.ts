// The traits of register, region and tone, by the dictionaries' marks.
import type { Register } from "../../english/dictionary-sense.js";
import { isBookish } from "../words.js";
import type { Facts, Trait } from "./trait.js";

const NOT_STANDARD: Register[] = ["informal", "slang", "vulgar", "british", "archaic"];
const OF_HIGH_DEGREE =
  /\b(very|much|great|greatly|extremely|completely|utterly|totally|thoroughly|badly|heavily|violently|intensely|strongly|forcefully|wildly|far too)\b/;
const OF_ONE_SEX =
  /^((gentle|police|sales|chair|fire|business|spokes|work|crafts)?(wo)?m[ae]n|boys?|girls?|guys?|lad(y|ies)|wife|husband|king|queen|master|mistress|mother|father|brother|sister)('s)?$/;

/** The marks of the phrasebook's sense, or else those that most of the expression's senses have. */
export const marked =
  (...marks: Register[]) =>
  ({ registers = [], listed, usualMarks }: Facts): boolean =>
    marks.some(
      (mark) => registers.includes(mark) || (listed?.construction ? listed.registers : usualMarks).includes(mark),
    );

const register = (says: string, cue: RegExp, ...marks: Register[]): Trait => ({
  says: `are ${says}`,
  cue,
  family: "register",
  holds: marked(...marks),
});

export const REGISTER_TRAITS: Record<string, Trait> = {
  informal: register(
    "informal",
    /informal\w*|colloquial\w*|casual|chatty|conversational/,
    "informal",
    "slang",
    "vulgar",
  ),
  slang: register("slang", /slang\w*/, "slang", "vulgar"),
  vulgar: register("vulgar", /vulgar\w*|obscen\w+|offensive|rude|crude|taboo|profan\w+/, "vulgar", "offensive"),
  british: register("British", /british\w*|briticisms?|\buk\b|\bbre\b/, "british"),
  american: register(
    "American",
    /american\w*|\bu\.s\.|\bame\b|\bus (english|usage|only|idiom|expression)s?/,
    "american",
  ),
  regional: register("regional", /regional\w*|dialect\w*/, "british", "american"),
  archaic: register(
    "archaic or dated",
    /archai\w+( or dated)?|old[- ]fashioned|obsolete|\b(out)?dated\b|antiquated|quaint/,
    "archaic",
    "dated",
  ),
  humorous: register("humorous", /humou?rous|jocular|jok(e|ey|y|ing)s?\b|flippant|facetious|playful|funny/, "humorous"),
  euphemistic: register("euphemisms", /euphemis\w+/, "euphemistic"),
  disapproving: register(
    "disapproving",
    /disapproving|pejorative|derogatory|disrespectful|insulting|judge?mental|negative connotations?/,
    "disapproving",
    "offensive",
  ),
  emphatic: {
    says: "are emphatic",
    cue: /emphatic|overstat\w+|exaggerat\w+|hyperbol\w+|dramatic|intensif\w+/,
    holds: ({ gloss = "" }) => OF_HIGH_DEGREE.test(gloss),
  },
  gendered: {
    says: "have a word for one sex",
    cue: /gendered|sexist|gender[- ](specific|marked|bias\w*)/,
    holds: ({ words }) => words.some((word) => OF_ONE_SEX.test(word)),
  },
  technical: register("technical", /technical( terms?)?|jargon|specialist/, "technical"),
  literary: register("literary", /literary|poetic/, "literary"),
  formal: {
    says: "are formal or bookish",
    cue: /formal\w*( or bookish)?|bookish|stilted|pompous|elevated|legalese|officialese/,
    family: "register",
    holds: (facts) =>
      marked("formal", "literary", "archaic")(facts) ||
      (!facts.listed?.construction && !marked("informal", "slang", "vulgar")(facts) && facts.words.some(isBookish)),
  },
  marked: {
    says: "are informal, slang, British or archaic",
    cue: /non-?standard|marked( register)?/,
    holds: marked(...NOT_STANDARD),
  },
  "marked in some sense": {
    says: "have a sense that is informal, slang, British or archaic",
    holds: ({ registers = [], anyMarks }) => NOT_STANDARD.some((mark) => [...registers, ...anyMarks].includes(mark)),
  },
  standard: {
    says: "have no mark of register",
    cue: /\b(standard|neutral)\b/,
    holds: (facts) => !marked(...NOT_STANDARD)(facts),
  },
};
