// Which sense the reader gives a word, against labelled sentences.

import { z } from "zod";
import { readBindings } from "../lexicon/example-bindings.js";
import type { Sense } from "../lexicon/sense.js";
import { attemptsOf, MAX_SENTENCE_LENGTH, type Reader, wordAt } from "../reading/reader.js";
import { tokenOf } from "../reading/syntax/matching.js";
import { type Interval, share } from "./measure.js";

export const readingSchema = z.object({
  sentence: z.string().max(MAX_SENTENCE_LENGTH),
  span: z.tuple([z.number().int().min(0), z.number().int().min(0)]),
  sense: z.string(),
});
export type ReadingItem = z.infer<typeof readingSchema>;

/** The reader never looks at a sense's examples, so an item that is one gives nothing away. */
export function evaluateReading(
  reader: Reader,
  items: ReadingItem[],
): { accuracy: number; interval: Interval; predictions: (string | null)[] } {
  const predictions = items.map(
    ({ sentence, span }) => wordAt(reader.read(sentence), span[0])?.winner?.sense.id ?? null,
  );
  const { rate, interval } = share(items.map(({ sense }, at) => predictions[at] === sense));
  return { accuracy: rate, interval, predictions };
}

/** Whether the sense, tried on the sentence of its EXAMPLE-BINDINGS, binds each variable to the word that the lab gives. */
function bindsAsTheLabDoes(reader: Reader, sense: Sense): boolean {
  let text = "";
  const marked = readBindings(sense.json).flatMap(({ word, variable }) => {
    text += text && !/^([,.?!:;]|'s)$/.test(word) ? ` ${word}` : word;
    return variable === undefined ? [] : { variable, start: text.length - word.length, end: text.length };
  });
  const read = reader.read(text.replace(/^./, (letter) => letter.toUpperCase()).replace(/(?<=\w)$/, "."));
  const word = wordAt(read, marked.find(({ variable }) => variable === 0)?.start ?? -1);
  const attempt = word && attemptsOf(word).find((one) => one.sense.id === sense.id);
  return marked.every(({ variable, start, end }) => {
    const token = read.sentence.token((attempt && tokenOf(attempt, variable)) ?? -1);
    return token.start < end && start < token.end;
  });
}

/** For the verb senses that have EXAMPLE-BINDINGS. */
export function evaluateBindings(reader: Reader): { senses: number; agreement: number; disagreeing: string[] } {
  const hasBindings = ({ json }: Sense): boolean => readBindings(json).some(({ variable }) => variable === 0);
  const senses = [...reader.lexicon.all()].filter((it) => it.category === "V" && !it.json.LEARNED && hasBindings(it));
  const disagreeing = senses.filter((sense) => !bindsAsTheLabDoes(reader, sense)).map(({ id }) => id);
  return { senses: senses.length, agreement: senses.length && 1 - disagreeing.length / senses.length, disagreeing };
}
