import type { Message, Reply } from "../../models/model.js";
import { type Ask, askAndRead, readOdds, readYesOrNo } from "../../models/read.js";
import type { Judge } from "../types.js";

/** A question that is answered with Yes or No for each of some items. */
export interface ItemQuestion {
  /** The template's name. */
  name: string;
  /** `listed` is empty for the embedded model, which is handed each item as the opening of its reply. */
  render(listed: string[]): Message[];
}

const TOKENS_AN_ITEM = 40;

/** The answer on the line that names an item. A reply about one item may be the bare answer. */
function oddsFor(item: string, reply: Reply, isAlone: boolean): number | undefined {
  const plain = (text: string): string =>
    text
      .toLowerCase()
      .replace(/[^\p{L}:\n]+/gu, " ")
      .trim();
  const answers = reply.text.split("\n").flatMap((line) => {
    const [named = "", answer] = plain(line).split(/ ?: ?/);
    return answer && named === plain(item) ? [answer] : [];
  });
  const text = answers[0] ?? (isAlone ? reply.text : "");
  return readYesOrNo({ text }) === undefined ? undefined : readOdds({ ...reply, text, odds: undefined });
}

/**
 * The log-odds of "yes" for each item, or undefined where no answer could be read. An endpoint gets all items in one
 * request, and is asked again about any that it passes over. The embedded model gets one at a time, which costs no more
 * and lets each answer be cached on its own.
 */
export async function oddsOfItems(
  question: ItemQuestion,
  items: string[],
  ask: Ask,
  { embedded }: Judge,
): Promise<(number | undefined)[]> {
  async function askAbout(some: string[]): Promise<(number | undefined)[]> {
    const request = {
      step: "validate" as const,
      prompt: question.name,
      messages: question.render(embedded ? [] : some),
      items: some,
      maxTokens: TOKENS_AN_ITEM * some.length,
      temperature: 0,
    };
    const read = (reply: Reply): (number | undefined)[] | undefined => {
      const odds = reply.itemOdds ?? some.map((item) => oddsFor(item, reply, some.length === 1));
      return some.length > 1 || odds[0] !== undefined ? odds : undefined;
    };
    return (await askAndRead(ask, request, read)).value ?? [];
  }
  const together = embedded || items.length < 2 ? [] : await askAbout(items);
  return Promise.all(items.map(async (item, at) => together[at] ?? (await askAbout([item]))[0]));
}
