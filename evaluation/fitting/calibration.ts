import { UserError } from "../../common/errors.js";
import { fitLogistic, type Labelled } from "../../common/logistic.js";
import type { Example } from "../../experience/types.js";
import type { Calibration } from "../../learning/fitted.js";
import type { Tools } from "../../learning/types.js";
import { oddsByGloss, oddsInSentence, oddsOutOfContext, questionsVersion } from "../../learning/validators/sentence.js";
import { offerFor, type Stores, toolsFor } from "../../runs/job.js";
import type { RunSettings } from "../../runs/settings.js";
import { measured, type OnProgress } from "../measure.js";
import { comparisonToFit } from "./encoder.js";

const PENALTY = 1;
/** Verdicts this near to even, about a third of all, are worth the two further questions. */
const DOUBT_WITHIN = 0.45;

async function answersTo({ seed, mwe, sentence, same }: Example, { ask, experience }: Tools): Promise<Labelled[]> {
  if (!ask) throw new UserError("Fitting a calibration needs a model. Choose one other than none.");
  const outOfContext = await oddsOutOfContext(seed, mwe, ask);
  const inSentence = await oddsInSentence(seed, mwe, sentence, ask, experience);
  const gloss = (await oddsByGloss(seed, mwe, sentence, ask))?.odds;
  if (outOfContext === undefined || inSentence === undefined || gloss === undefined) return [];
  return [{ features: { bias: 1, outOfContext, inSentence, gloss }, right: same }];
}

/** A calibration for the chosen model, and for the lessons being on or off. */
export async function fitCalibration(
  stores: Stores,
  settings: RunSettings,
  items: Example[],
  progress?: OnProgress,
): Promise<Calibration> {
  const offer = offerFor(await stores.memory.read(), settings);
  if (offer.tasks.length) await comparisonToFit(stores.likeness); // it selects the lessons
  let key = { model: "", identity: "", prompt: questionsVersion(), withLessons: false };
  const { results } = await measured(
    stores,
    settings,
    items,
    async (item, performer) => {
      const tools = await toolsFor(performer, "fit", offer);
      key = {
        ...key,
        model: tools.judge.name,
        identity: await tools.judge.identity(),
        withLessons: tools.experience.lessons.length > 0,
      };
      return answersTo(item, tools);
    },
    progress,
  );
  const examples = results.flat();
  if (examples.length === 0) throw new UserError("Nothing was fitted: the model gave no answer that could be read.");
  const fit = (some: Labelled[]): { inSentence: number; outOfContext: number; bias: number; gloss: number } => {
    const { inSentence = 0, outOfContext = 0, bias = 0, gloss = 0 } = fitLogistic(some, { penalty: PENALTY });
    return { inSentence, outOfContext, bias, gloss };
  };
  const { gloss: _, ...sentence } = fit(
    examples.map(({ features, right }) => ({ features: { ...features, gloss: 0 }, right })),
  );
  return { ...key, sentence, doubt: { within: DOUBT_WITHIN, ...fit(examples) } };
}
