// The last ranking of an unknown word's meanings: known ones, new concepts and composed ones, against each other.
import { groupBy, unique, uniqueBy } from "../../common/collections.js";
import { parseSense } from "../../lexicon/sense.js";
import { comparisonBasis, fitFor, type Scorer, type Weights, weigh, weightsFor } from "../../models/scorer.js";
import { bareSense } from "../build.js";
import { isOpen, placed } from "../candidate.js";
import { BY_CATEGORY } from "../categories.js";
import type { Candidate, Tools } from "../types.js";
import { type Choice, earlier, earlierOdds, isShared } from "./choice.js";
import { describeChoices } from "./choice-features.js";
import { composedChoices } from "./composed.js";
import { glossedChoices } from "./glossed.js";
import type { Known } from "./inquiry.js";
import { newConceptChoices } from "./new-concept.js";
import { PLACED, placedChoices } from "./placing.js";
import { judgeChoices, LAST_QUESTION } from "./questions.js";
import { byOdds, scorersFor, withVerdicts } from "./rank.js";
import { candidateFor, LIKELY } from "./same.js";
import { sharedChoices } from "./shared.js";

const KINDS_RANKED = ["noun", "verb", "modifier", "new concept", "new event"];

const forKinds = (kinds: string[], feature: string, weight: number): Weights =>
  Object.fromEntries(kinds.map((kind) => [`${kind}: ${feature}`, weight]));

export const CHOICE = {
  listed: {
    name: "unknown: choice",
    unfitted: {
      ...forKinds(KINDS_RANKED, "earlier odds", 0.5),
      ...forKinds(KINDS_RANKED, "glossary: earlier odds", 0.2),
      ...forKinds([...KINDS_RANKED, "composed"], "glossary: names it", 1.5),
      "earlier odds, below the best": 0.5,
      "composed: follows from its spelling": 2,
    },
  },
  judged: {
    name: "unknown: choice, judged",
    prompts: [LAST_QUESTION],
    // A model's yes is mostly to a definition, whatever the parent or the shape. So it lifts no meaning into Review, but a no sinks one.
    unfitted: { bias: 0.6, "earlier odds": 0.6, "judge: doubt": -5, [PLACED]: 2.2 },
  },
} satisfies Record<string, Scorer>;

/** So many meanings are offered, and so many are put to a model. */
export const OFFERED = 5;
const JUDGED = { embedded: 3, endpoint: 14 };
/** The report names so many of each kind, offered or not. */
const NAMED = 3;
/** What a meaning loses of its log-odds for each one before it that is of its kind and has its reading. */
const REPETITION = 0.4;

function candidateOfChoice({ word }: Known, choice: Choice): Candidate {
  const { derivation, reading } = choice;
  const relation = derivation.kind === "new concept" ? "narrower" : "same";
  return { ...candidateFor(word, choice), derivation, relation, gloss: reading?.gloss };
}

/** A derived meaning is not its seed's, so what was decided for the seed does not settle it. */
async function withDecisions(word: string, choices: Choice[], { library }: Tools): Promise<Choice[]> {
  const derived = choices.filter(
    ({ derivation, seed }) => !["same", "opposite"].includes(derivation.kind) && !placed(seed, word).problem,
  );
  const settled = await library.settledFor(derived.map((choice) => bareSense({ ...choice, pattern: word })));
  return choices.map((choice) => ({
    ...choice,
    seed: { ...choice.seed, settled: settled[derived.indexOf(choice)] ?? choice.seed.settled },
  }));
}

/** A meaning that was found twice for one reading, or that is the same for any, has the features of both. */
function merged(found: Choice[]): Choice[] {
  const alike = groupBy(found, (choice) => `${keyOf(choice)} ${isShared(choice.kind) || choice.reading?.gloss}`);
  return [...alike.values()].flatMap((own) =>
    own.slice(0, 1).map((first) => ({
      ...first,
      sources: unique(own.flatMap(({ sources }) => sources)),
      features: {
        ...Object.assign({}, ...own.toReversed().map(({ features }) => features)),
        ...("earlier odds" in first.features && earlier(Math.max(...own.map(earlierOdds)))),
      },
    })),
  );
}

/** A meaning without a definition gets its reading's. */
function withGloss(choice: Choice): Choice {
  const { derivation, reading } = choice;
  if (!reading || !("definition" in derivation) || derivation.definition) return choice;
  return { ...choice, derivation: { ...derivation, definition: reading.gloss } };
}

/** Every meaning that was found, the likeliest first by all but the model's verdicts. */
export async function rankChoices(known: Known, tools: Tools): Promise<{ ranked: Choice[]; accept?: number }> {
  const { library } = tools;
  const [basis, fits] = [comparisonBasis((await library.compare([], [])).encoded), await library.fits()];
  const weights = weightsFor(CHOICE.listed, basis, fits);
  const inOrder = async (choices: Choice[]): Promise<Choice[]> =>
    (await describeChoices(known, merged(choices).map(withGloss), library))
      .map((choice) => ({ ...choice, odds: weigh(weights, choice.features) }))
      .sort(byOdds);
  const found = [
    ...(await glossedChoices(known, library)),
    ...(await sharedChoices(known, tools)),
    ...(await newConceptChoices(known, tools)),
    ...(await composedChoices(known, tools)),
  ];
  const first = await inOrder(found);
  const byModel = await placedChoices(known, first, tools);
  const ranked = byModel.length > 0 ? await inOrder([...found, ...byModel]) : first;
  return { ranked: await withDecisions(known.word, ranked, tools), accept: fitFor(CHOICE.listed, basis, fits)?.accept };
}

/** A noun or a verb with one concept is offered once, whatever its phrases. */
function keyOf({ seed, derivation, concept, kind }: Choice): string {
  if (derivation.kind === "new concept") return `under ${concept}`;
  if (derivation.kind === "concept's noun") return concept;
  const frames = derivation.kind === "composed" ? derivation.meaning : seed.sense["SEM-STRUC"];
  const { plain, key } = parseSense({ ...seed.sense, "SEM-STRUC": frames }).meaning;
  if (plain && (kind === "noun" || kind === "verb")) return concept;
  return key + JSON.stringify(frames ? "" : seed.sense["MEANING-PROCEDURES"]);
}

/** The best comes first. After it, one that adds another reading or another kind may pass a likelier one. */
function varied(ranked: Choice[], count: number): Choice[] {
  const chosen: Choice[] = [];
  const oddsOf = ({ odds, kind, reading }: Choice) => ({
    features: {},
    odds: odds && odds - REPETITION * chosen.filter((other) => other.kind === kind && other.reading === reading).length,
  });
  for (let left = ranked; chosen.length < count && left.length > 0; ) {
    left = left.toSorted((a, b) => byOdds(oddsOf(a), oddsOf(b)));
    chosen.push(...left.splice(0, 1));
  }
  return chosen;
}

/** A meaning that was rejected for the word, or that cannot be cloned for it, is out of the running. */
function isRunning({ word, isNewSense }: Known, choice: Choice): boolean {
  const candidate = candidateFor(word, choice);
  return isOpen(candidate) || (candidate.status === "duplicate" && !isNewSense);
}

const isPlaced = ({ features }: Choice): boolean => !!features[PLACED];

/** The best of some ranked meanings, each once, in the order that the model's verdicts give them if it is asked. */
export async function judgedChoices(known: Known, ranked: Choice[], tools: Tools): Promise<Choice[]> {
  const running = uniqueBy([...ranked.filter(isPlaced), ...ranked], keyOf).filter((choice) => isRunning(known, choice));
  const count = JUDGED[tools.judge.embedded ? "embedded" : "endpoint"];
  const best = unique([...running.filter(isPlaced), ...varied(running, Math.max(OFFERED, count))]);
  const asked = best.slice(0, count);
  const scorers = { ...scorersFor(BY_CATEGORY[known.category].goal), judged: CHOICE.judged };
  const judged = await withVerdicts(asked, scorers, tools, (ask) => judgeChoices(known, asked, ask, tools));
  return [...judged, ...best.slice(count)];
}

/** A model without a threshold of its own is held to that of the dictionaries. */
async function acceptedFrom(best: Choice | undefined, unjudged = LIKELY, { judge, library }: Tools): Promise<number> {
  if (best?.features["judge: odds"] === undefined) return unjudged;
  return fitFor(CHOICE.judged, await judge.identity(), await library.fits())?.accept ?? unjudged;
}

/** A word's meanings, the best first, with the score from which the best goes to review. */
export async function chooseMeanings(known: Known, tools: Tools): Promise<{ candidates: Candidate[]; accept: number }> {
  const { ranked, accept } = await rankChoices(known, tools);
  const judged = await judgedChoices(known, ranked, tools);
  const offered = varied(judged, OFFERED);
  const passedOver = ranked.slice(0, OFFERED).filter((choice) => !isRunning(known, choice));
  const distinct = uniqueBy([...offered, ...passedOver, ...judged, ...ranked], keyOf);
  const placeInKind = (choice: Choice): number => distinct.filter(({ kind }) => kind === choice.kind).indexOf(choice);
  const candidates = distinct
    .filter((choice) => offered.includes(choice) || passedOver.includes(choice) || placeInKind(choice) < NAMED)
    .map((choice) => {
      const candidate = candidateOfChoice(known, choice);
      const isOffered = offered.includes(choice);
      // One entry stands for the new concept, whichever parent it gets.
      const isEntry = isOffered && (choice.derivation.kind !== "new concept" || placeInKind(choice) === 0);
      return { ...candidate, isOffered, isOnlyNamed: candidate.isOnlyNamed || !isEntry };
    });
  return { candidates, accept: await acceptedFrom(offered[0], accept, tools) };
}
