import type { Reply, Request } from "../../models/model.js";
import type { Prompt } from "../../models/prompt.js";
import { type Ask, askAndRead, readOdds } from "../../models/read.js";
import type { Judge } from "../types.js";

/** The lines that a prompt lists. The embedded model gets none: it is handed each one as the opening of its reply. */
export interface Listed {
  listed: string[];
}

const TOKENS_AN_ITEM = 40;

const plain = (text: string): string =>
  text
    .toLowerCase()
    .replace(/^\W*\d+[.)] /, "")
    .replace(/[^\p{L}\d]+/gu, " ")
    .trim();

/** The answer on the line that repeats an item. A reply about one item may be the bare answer. */
function oddsFor(item: string, reply: Reply, isAlone: boolean): number | undefined {
  const opening = `${plain(item)} `;
  const answers = reply.text
    .split("\n")
    .map(plain)
    .filter((line) => line.startsWith(opening));
  const [odds] = answers.flatMap(
    (line) => readOdds({ ...reply, text: line.slice(opening.length), odds: undefined }) ?? [],
  );
  return odds ?? (isAlone ? readOdds(reply) : undefined);
}

/**
 * The log-odds of "yes" after each item, or undefined where no answer could be read. An endpoint gets all items in one
 * request, and is asked again about any that it passes over. The embedded model reads the prompt once and then each item
 * by itself, since it judges worse when it has seen the others.
 */
export async function oddsOfItems<Values>(
  prompt: Prompt<Values & Listed>,
  values: Values,
  items: string[],
  ask: Ask,
  { embedded }: Judge,
): Promise<(number | undefined)[]> {
  async function askAbout(some: string[]): Promise<(number | undefined)[]> {
    const request: Request = {
      step: "validate",
      prompt: prompt.name,
      messages: prompt.render({ ...values, listed: embedded ? [] : some }),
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
