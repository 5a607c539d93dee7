// Fits the weights by which the reader chooses among the senses that fit a word.
import { mean, unique } from "../../common/collections.js";
import type { Features, Fit } from "../../models/scorer.js";
import { READING, READING_BASIS } from "../../reading/ranking.js";
import { attemptsOf, fits, type Reader, wordAt } from "../../reading/reader.js";
import type { ReadingItem } from "../reading.js";
import { fitScorer } from "./fit.js";

/** The lab's examples have few phrases to spare, so those weights start from what they are for. */
const PRIOR = {
  penalty: 1,
  start: { "spare noun": -2, "spare clause": -1, "spare adjective": -1, "spare complement": -2 },
};

const difference = (a: Features, b: Features): Features =>
  Object.fromEntries(
    unique([...Object.keys(a), ...Object.keys(b)]).map((name) => [name, (a[name] ?? 0) - (b[name] ?? 0)]),
  );

/** Each example is the right sense against one rival. The items of a word are held out together. */
export function fitReader(reader: Reader, items: ReadingItem[]): { fit: Fit; accuracy: number } {
  const wordOf = ({ sense }: ReadingItem): string => sense.replace(/-\w+$/, "");
  const words = unique(items.map(wordOf));
  const contests = items.map((item, order) => {
    const read = wordAt(reader.read(item.sentence), item.span[0]);
    const fitting = read ? attemptsOf(read).filter(fits) : [];
    const right = fitting.find(({ sense }) => sense.id === item.sense);
    const group = words.indexOf(wordOf(item));
    const rivals = fitting.filter(({ sense }) => sense.id !== item.sense);
    return (
      right &&
      rivals.map((rival) => ({ features: difference(right.features, rival.features), right: true, group, order }))
    );
  });
  const { fit, heldOut } = fitScorer(
    READING,
    { basis: READING_BASIS },
    contests.flatMap((pairs) => pairs ?? []),
    PRIOR,
  );
  const lost = new Set(heldOut.filter(({ odds }) => odds <= 0).map(({ order }) => order));
  return { fit, accuracy: mean(contests.map((pairs, order) => Number(!!pairs && !lost.has(order)))) };
}
