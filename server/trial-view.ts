// What an entry's own page offers for the flags of its trial: a choice among twins, the rival beside it, and remedies.
import { examplesOf } from "../lexicon/examples.js";
import { meaningInWords } from "../lexicon/meaning-in-words.js";
import type { Lexicon } from "../lexicon/store/lexicon.js";
import { entryOfSense } from "../review/entries.js";
import type { EntryView } from "./entry-view.js";

export function trialView(lexicon: Lexicon, entry: EntryView): object {
  const { db, ontology } = lexicon;
  const others = (...codes: string[]): string[] =>
    entry.flags.flatMap(({ code, sense }) => (sense && codes.includes(code) ? sense : []));
  const described = (id: string): object[] => {
    const sense = lexicon.find(id);
    if (!sense) return [];
    const [example] = examplesOf(sense.json);
    return [{ sense, inWords: meaningInWords(ontology, sense), example }];
  };
  const twins = others("twin").flatMap((id) => {
    const twin = entryOfSense(db, id);
    return twin ? described(id).map((more) => ({ ...twin, ...more })) : [];
  });
  return {
    choices: twins.length > 0 && [entry, ...twins],
    rivals: others("rival", "repeats").flatMap(described),
    remedies: entry.flags.flatMap(({ remedy }) => remedy ?? []),
  };
}
