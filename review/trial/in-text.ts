// How a sense fares in text: on its own example, and in the corpus.
import type { Hit } from "../../corpus/types.js";
import { examplesOf } from "../../lexicon/examples.js";
import type { Sense } from "../../lexicon/sense.js";
import { useOf, wins } from "../../reading/use.js";
import { lostExample } from "./examples.js";
import type { Flag } from "./flag.js";
import { hitsOf, type TrialSources } from "./store.js";

const HITS_READ = 40;
const SENTENCES_SHOWN = 5;

export interface InText {
  lost: Flag[];
  /** The hits that are read with the sense, the surest first. */
  best: Hit[];
  hitsRead: number;
}

export async function senseInText(sources: TrialSources, sense: Sense): Promise<InText> {
  const [found = []] = (await hitsOf(sources.corpus, [sense], HITS_READ)).values();
  const hits = found.filter(({ whole }) => whole);
  const approved = await sources.reader();
  const reader = sense.json.LEARNED ? approved.including(sense) : approved;
  const examples = examplesOf(sense.json);
  const won = hits
    .filter(({ sentence }) => !examples.includes(sentence))
    .map((hit) => ({ hit, use: useOf(reader, sense, hit.sentence, hit.verb ?? hit.spans.at(-1)) }))
    .filter(({ use }) => wins(use))
    .sort((a, b) => (b.use?.own.score ?? 0) - (a.use?.own.score ?? 0));
  return {
    lost: sense.category === "V" && !sense.json.LEARNED ? lostExample(reader, sense) : [],
    best: won.slice(0, SENTENCES_SHOWN).map(({ hit }) => hit),
    hitsRead: hits.length,
  };
}
