// What the pages show of coverage.

import { messageOf } from "../common/errors.js";
import { inTime } from "../common/in-time.js";
import { percentage } from "../common/percentage.js";
import type { Corpus } from "../corpus/corpus.js";
import { CAVEAT, type Coverage } from "../corpus/coverage.js";
import { LEARNED_AS } from "../corpus/uses.js";
import { SENTENCE_SHARE } from "../runs/domain/read-sample.js";
import { findCoverage } from "../runs/gaps.js";
import type { Site } from "./site.js";
import { startOffer } from "./start-offer.js";
import { surveyState } from "./surveys.js";

/** A small corpus is counted while the page waits. */
const PATIENCE_MS = 1500;
/** How many gaps the first page's button learns. */
export const GAPS_LEARNED = 50;
const LACKING_SHOWN = 6;
const CHART = { width: 600, height: 150 };

/** Has the chosen corpora counted. While that goes on, it gives the percentage done. */
export async function countingUnderWay(corpus: Corpus): Promise<{ percent: number } | undefined> {
  const wasUnderWay = corpus.isCounting;
  const counting = corpus
    .uses()
    .catch((error) => corpus.isClosed || console.error(`Counting the corpus: ${messageOf(error)}`));
  if (!wasUnderWay) await inTime(counting, PATIENCE_MS);
  const { words, counted } = corpus.countingState();
  if (counted < words) return { percent: Math.floor((100 * counted) / words) };
  await counting; // only the sums are left
  return undefined;
}

/** A line that steps up at each added sense. It spans only the rise, which would not show on a scale from 0 to 100%. */
function chartOf({ history, added, share }: Coverage): object | undefined {
  const [first] = history;
  if (!first || history.length < 2) return undefined;
  const x = (senses: number): number => Math.round((CHART.width * senses) / (added + 1));
  const y = (value: number): number => Math.round((CHART.height * (share - value)) / (share - first.share));
  const steps = history.slice(1).map((point) => `H${x(point.added)}V${y(point.share)}`);
  const line = `M0 ${CHART.height}${steps.join("")}H${CHART.width}`;
  return {
    ...CHART,
    line,
    area: `${line}V${CHART.height}Z`,
    from: percentage(first.share, 2),
    to: percentage(share, 2),
    latest: history.at(-1)?.at,
  };
}

/** The share of sentences is read in the background, and until it is there the last one is shown. */
export async function coverageView(site: Site): Promise<object> {
  const coverage = await findCoverage(site.workspace);
  const { result: sentences, reading } = coverage.tokens ? await surveyState(site, SENTENCE_SHARE) : {};
  const { tokens, covered, share, added, parts, lacking } = coverage;
  const commonest = (part: string): string[] => {
    const lemmas: string[] = [];
    for (const { kind, lemma } of lacking) if (kind === part && lemmas.push(lemma) === LACKING_SHOWN) break;
    return lemmas;
  };
  return {
    tokens,
    covered,
    added,
    share: percentage(share),
    sentences: sentences && { ...sentences, share: percentage(sentences.share) },
    isReading: !!reading,
    offer: await startOffer(site, { words: Math.min(GAPS_LEARNED, lacking.length) }),
    caveat: CAVEAT,
    chart: chartOf(coverage),
    parts: parts.map((part) => ({
      ...part,
      share: part.tokens ? percentage(part.share) : "",
      category: LEARNED_AS[part.part],
      lacking: commonest(part.part),
    })),
  };
}
