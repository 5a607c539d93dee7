// From the address of a gap's screen to what is asked about it, and to where the work goes on.
import { UserError } from "../common/errors.js";
import { readPattern } from "../english/pattern.js";
import type { Inquiry } from "../learning/inverted/inquiry.js";
import { readCategory } from "../learning/unknown.js";
import { asConceptName } from "../lexicon/derive.js";
import { sensesNamed } from "../lexicon/store/look-up.js";
import { MAX_SENTENCE_LENGTH } from "../reading/reader.js";
import { GAP_KINDS, inquiryOfGap, type ListedGap, listGaps } from "../runs/domain/list.js";
import type { Stores } from "../runs/job.js";
import { type GapList, listAddress, type Place, placeOfGap, screenAddress } from "./gap-address.js";
import { address, oneOf, text, whole } from "./params.js";

type Typed = Record<string, unknown>;

export interface Screen {
  place: Place;
  inquiry: Inquiry;
  /** The address of the next gap, or else of the list or of the sentence's reading. */
  next: string;
  nextInquiry?: Inquiry;
}

/** A list may have gained gaps since a link to one of them was made. */
const LOOK_AHEAD = 20;

function placeIn(query: Typed): Place {
  const [category, sentence] = [readCategory(text(query.category)), text(query.sentence).replace(/\s+/g, " ")];
  if (!category || !text(query.word)) throw new UserError("Give a word and its part of speech.");
  if (sentence.length > MAX_SENTENCE_LENGTH) throw new UserError("The sentence is too long. Give just one.");
  const kind = oneOf(query.kind, GAP_KINDS);
  return {
    word: readPattern(text(query.word), category),
    category,
    sentence,
    concept: asConceptName(text(query.concept)) || undefined,
    list: kind && { kind, category: readCategory(text(query.only)) },
    at: whole(query.at),
  };
}

/** A word is learned from the given sentence, or else from its uses in the corpus. */
function inquiryAt({ lexicon }: Stores, { word, category, sentence }: Place): Inquiry {
  const isNewSense = sensesNamed(lexicon, word, category).some(({ json }) => !json.LEARNED);
  return { word, category, isNewSense, ...(sentence ? { sentence } : { sentence: word, fromCorpus: true }) };
}

async function screenInList(stores: Stores, place: Place, list: GapList): Promise<Screen> {
  const { word, category, concept, at = 0 } = place;
  const gaps = await listGaps(stores, list.kind, at + LOOK_AHEAD, list);
  const isOwn = (gap: ListedGap): boolean =>
    concept ? gap.concept === concept : gap.expression === word && gap.category === category;
  const own = gaps.findIndex(isOwn);
  // A gap that has left the list has left its place to the next.
  const after = own < 0 ? at : own + 1;
  const [gap, following] = [gaps[own], gaps[after]];
  return {
    place,
    inquiry: gap && !concept ? inquiryOfGap(gap) : inquiryAt(stores, place),
    next: following ? screenAddress(placeOfGap(following, list, after)) : listAddress(list),
    nextInquiry: following && !concept ? inquiryOfGap(following) : undefined,
  };
}

export async function screenOf(stores: Stores, query: Typed): Promise<Screen> {
  const place = placeIn(query);
  const { sentence, concept, list } = place;
  if (concept && !stores.lexicon.ontology.find(concept))
    throw new UserError(`The ontology has no concept ${concept}.`, 404);
  if (list) return screenInList(stores, place, list);
  return { place, inquiry: inquiryAt(stores, place), next: sentence ? address("/reading", { sentence }) : "/gaps" };
}
