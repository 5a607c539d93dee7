// Fits the last ranking of an unknown word's meanings on labelled gaps and hidden words, and saves it in the workspace.
import { groupBy } from "../../common/collections.js";
import type { Labelled } from "../../common/logistic.js";
import { NO_OFFER } from "../../experience/select.js";
import { bareSense } from "../../learning/build.js";
import { placed } from "../../learning/candidate.js";
import { CHOICE, judgedChoices, OFFERED, rankChoices } from "../../learning/inverted/choose.js";
import type { Known } from "../../learning/inverted/inquiry.js";
import { PLACED } from "../../learning/inverted/placing.js";
import { knownOf } from "../../learning/inverted/rank.js";
import { listedSenses, rankByUses } from "../../learning/inverted/readings.js";
import { LIKELY } from "../../learning/inverted/same.js";
import type { Tools } from "../../learning/types.js";
import { parseSense } from "../../lexicon/sense.js";
import { probability, wordingOf } from "../../models/scorer.js";
import { fitsOf, saveFits } from "../../runs/fits.js";
import { type Stores, toolsFor } from "../../runs/job.js";
import type { RunSettings } from "../../runs/settings.js";
import { type Basis, basisOf, comparisonToFit, type Example, FOLDS, fitScorer } from "../fitting/fit.js";
import { hiddenExamples } from "../fitting/inverted.js";
import { meaningOfSense } from "../hidden/cases.js";
import { measured, share } from "../measure.js";
import { type GapLabel, type LabelledGap, labelOf } from "./measure.js";

/** A little above the goal of 0.85, since the first score that reaches it is likely to have done so by luck. */
const WANTED_PRECISION = 0.88;
const FEWEST_ACCEPTED = 40;
const PENALTY = 4;
/** Gaps have few of the rare words that the glossary lacks. So many hidden words of each kind make up for that. */
const HIDDEN_WORDS = 40;
const HIDDEN_GOALS = ["noun", "parent", "adjective", "verb"] as const;
/** A model's verdicts start as no evidence. */
const UNJUDGED = {
  bias: 0,
  "earlier odds": 1,
  "judge: odds": 0,
  "judge: odds, below the best": 0,
  "new concept: bias": 0,
  "the model wrote the reading": 0,
  [PLACED]: 0,
};

/** Without a model, every labelled meaning. With one, those that it is asked about. */
async function labelledChoices(known: Known, label: GapLabel | undefined, tools: Tools): Promise<Labelled[]> {
  const { ranked } = await rankChoices(known, tools);
  return (tools.ask ? await judgedChoices(known, ranked, tools) : ranked).flatMap((choice) => {
    if (placed(choice.seed, known.word).problem || (tools.ask && !("judge: odds" in choice.features))) return [];
    const name = labelOf(choice.derivation, bareSense({ ...choice, pattern: known.word }));
    const right = !!label?.right.includes(name);
    const kept = Object.entries(choice.features).filter(([feature]) => !tools.ask || feature in UNJUDGED);
    const features = Object.fromEntries(kept);
    return right || label?.wrong.includes(name) ? [{ features, right }] : [];
  });
}

/** The glossary has most of the gaps, and few of all words. So each is taken once more, with WordNet's senses alone. */
async function withoutGlossary(known: Known, { library }: Tools): Promise<Known> {
  const [netted = []] = listedSenses(known.word, known.category, known.hasObject);
  return { ...known, senses: await rankByUses(known.word, known.uses, netted, library) };
}

async function examplesFrom(stores: Stores, settings: RunSettings, gaps: LabelledGap[], listed: Basis) {
  const fits = await fitsOf(stores.fits);
  const { results } = await measured(stores, settings, gaps, async ({ inquiry, label }, performer, group) => {
    const own = await toolsFor(performer, `fit ${inquiry.word}`, NO_OFFER, undefined, group);
    const basis = own.ask ? await basisOf(own.judge) : listed;
    const assumed = { scorer: CHOICE.judged.name, ...basis, wording: wordingOf(CHOICE.judged), weights: UNJUDGED };
    const tools = { ...own, library: { ...own.library, fits: async () => [assumed, ...fits] } };
    const known = await knownOf(inquiry, tools);
    const examples = (await labelledChoices(known, label, tools)).map((example) => ({ ...example, group }));
    // Numbered past the gaps, these are held out with their own, and left out of the figures.
    if (!own.ask && known.senses.some(({ entry }) => entry))
      for (const example of await labelledChoices(await withoutGlossary(known, tools), label, tools))
        examples.push({ ...example, group: group + FOLDS * gaps.length });
    return { basis, examples };
  });
  return { basis: results[0]?.basis ?? listed, examples: results.flatMap(({ examples }) => examples) };
}

/** A hidden word tells which meaning of one kind is right. Each goal has a bias of its own, which is not kept. */
async function hiddenWords(stores: Stores, settings: RunSettings, firstGroup: number): Promise<Example[]> {
  const examples: Example[] = [];
  for (const goal of HIDDEN_GOALS) {
    const own = await hiddenExamples({ stores, settings, goal, count: HIDDEN_WORDS }, async (known, hidden, tools) =>
      (await rankChoices(known, tools)).ranked
        .filter(
          ({ derivation, seed }) =>
            (derivation.kind === "new concept") === (goal === "parent") && !placed(seed, known.word).problem,
        )
        .map((choice) => {
          const sense = parseSense(bareSense({ ...choice, pattern: known.word }));
          const right = hidden.answers.includes(goal === "parent" ? choice.concept : meaningOfSense(sense));
          return { features: { ...choice.features, [`hidden ${goal}`]: 1 }, right };
        }),
    );
    examples.push(...own.map((example) => ({ ...example, group: firstGroup + example.group })));
  }
  return examples;
}

/** Of the scores from one half up that enough best meanings reach, the lowest at which those are right often enough, or else the highest. */
function lowestScoreToAccept(firsts: (Example & { odds: number })[]): number | undefined {
  const rightFrom = (accept: number): boolean[] =>
    firsts.filter(({ odds }) => probability(odds) >= accept).map(({ right }) => right);
  const scores = Array.from({ length: 50 }, (_, step) => (50 + step) / 100).filter(
    (accept) => rightFrom(accept).length >= FEWEST_ACCEPTED,
  );
  return scores.find((accept) => share(rightFrom(accept)).rate >= WANTED_PRECISION) ?? scores.at(-1);
}

/** Tells how the fit does on gaps that were held out. */
export async function fitGaps(stores: Stores, settings: RunSettings, gaps: LabelledGap[]): Promise<string> {
  const { basis, examples } = await examplesFrom(stores, settings, gaps, {
    basis: await comparisonToFit(stores.likeness),
  });
  const [scorer, start] = basis.model ? [CHOICE.judged, UNJUDGED] : [CHOICE.listed, CHOICE.listed.unfitted];
  const hidden = basis.model ? [] : await hiddenWords(stores, settings, gaps.length);
  const { fit, heldOut } = fitScorer(scorer, basis, [...examples, ...hidden], { start, penalty: PENALTY });
  const byGap = groupBy(
    heldOut.filter(({ group }) => group < gaps.length).sort((a, b) => b.odds - a.odds),
    ({ group }) => group,
  );
  const firsts = [...byGap.values()].flatMap((own) => own.slice(0, 1));
  const accept = lowestScoreToAccept(firsts);
  const weights = Object.fromEntries(Object.entries(fit.weights).filter(([name]) => !name.startsWith("hidden ")));
  await saveFits(stores.fits, [{ ...fit, weights, accept }]);
  const within = (places: number): string =>
    share(
      gaps.map(
        (_, group) =>
          !!byGap
            .get(group)
            ?.slice(0, places)
            .some(({ right }) => right),
      ),
    ).rate.toFixed(2);
  const accepted = firsts.filter(({ odds }) => probability(odds) >= (accept ?? LIKELY));
  return (
    `${gaps.length} gaps: ${within(1)} first, ${within(OFFERED)} among ${OFFERED}, ${within(Infinity)} at all. ` +
    `From ${accept ?? LIKELY}, ${accepted.filter(({ right }) => right).length} of ${accepted.length} are right.`
  );
}
