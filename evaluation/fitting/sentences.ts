import { unique } from "../../common/collections.js";
import type { Example as Item } from "../../experience/types.js";
import { questionOf } from "../../learning/validators/given.js";
import { SENTENCE, sentenceFeatures } from "../../learning/validators/sentence.js";
import type { Fit } from "../../models/scorer.js";
import { offerFor, type Stores, toolsFor } from "../../runs/job.js";
import type { RunSettings } from "../../runs/settings.js";
import { measured, type OnProgress, share } from "../measure.js";
import { type Basis, basisOf, comparisonToFit, fitScorer } from "./fit.js";

/** The sentence validator's weights for the chosen model, and its accuracy on expressions that were held out. */
export async function fitValidator(
  stores: Stores,
  settings: RunSettings,
  items: Item[],
  progress?: OnProgress,
): Promise<{ fit: Fit; accuracy: number }> {
  await comparisonToFit(stores.likeness);
  const offer = offerFor(await stores.memory.read(), settings);
  const expressions = unique(items.map(({ mwe }) => mwe));
  let basis: Basis = { basis: "" };
  const { results } = await measured(
    stores,
    settings,
    items,
    async (item, performer) => {
      const tools = await toolsFor(performer, "fit", offer);
      const features = await sentenceFeatures(...questionOf(item, settings.strategy, tools), tools);
      basis = await basisOf(tools.judge);
      return features ? [{ features, right: item.same, group: expressions.indexOf(item.mwe) }] : [];
    },
    progress,
  );
  const { fit, heldOut } = fitScorer(SENTENCE, basis, results.flat(), { penalty: 1 });
  return { fit, accuracy: share(heldOut.map(({ odds, right }) => odds > 0 === right)).rate };
}
