import { readFileSync } from "node:fs";
import { append, remembered } from "../common/collections.js";
import { packagePath } from "../common/paths.js";

export interface Exceptions {
  /** "lives" is a form of "life". */
  lemmas: Map<string, string[]>;
  forms: Map<string, string[]>;
}

const lists = new Map<string, Exceptions>();

/** WordNet's list of irregular forms, which its npm package leaves out. A line has a form and then its lemmas. */
export const exceptions = (part: "verb" | "noun" | "adj"): Exceptions =>
  remembered(lists, part, () => {
    const list: Exceptions = { lemmas: new Map(), forms: new Map() };
    for (const line of readFileSync(packagePath(`data/wordnet-exceptions/${part}.exc`), "latin1").split("\n")) {
      const [form = "", ...lemmas] = line.trim().split(" ");
      for (const lemma of lemmas) {
        append(list.lemmas, form, lemma);
        append(list.forms, lemma, form);
      }
    }
    return list;
  });
