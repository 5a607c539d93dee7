import { UserError } from "../common/errors.js";
import { mweOf, OBJECT, tokensOf } from "../english/pattern.js";
import { frequency } from "../english/usage.js";
import { ADVERB_PARTICLES, DETERMINERS, PARTICLES, PREPOSITIONS } from "../english/words.js";
import type { Part } from "./syntax.js";

/** Settles what the words alone leave open: "go after X" as particle or phrase, "make light of X" as noun or adjective. */
export const SHAPES = ["automatic", "prepositional", "noun", "adjective"] as const;
export type Shape = (typeof SHAPES)[number];

interface Chunk {
  type: "object" | "preposition" | "content";
  text: string;
  determined?: boolean;
}

/** "take a close look at X" is [close look] [at] [X]. */
function chunksOf(pattern: string): Chunk[] {
  const chunks: Chunk[] = [];
  let determined = false;
  for (const word of tokensOf(pattern).slice(1)) {
    const last = chunks.at(-1);
    if (DETERMINERS.has(word)) {
      determined = true;
      continue;
    }
    if (word === OBJECT) chunks.push({ type: "object", text: word });
    else if (PREPOSITIONS.has(word) && !determined) chunks.push({ type: "preposition", text: word });
    else if (last?.type === "content" && !determined) last.text += ` ${word}`;
    else chunks.push({ type: "content", text: word, determined });
    determined = false;
  }
  return chunks;
}

function isModifier({ text, determined }: Chunk, shape: Shape): boolean {
  if (shape === "noun" || shape === "adjective") return shape === "adjective";
  const head = text.split(" ").at(-1) ?? text;
  const asNoun = frequency(head, "noun");
  return (
    !determined &&
    Math.max(frequency(head, "adj"), frequency(head, "adv"), asNoun ? 0 : frequency(head, "verb")) > asNoun
  );
}

/** The parts that follow the verb. They have no variables yet, and the open object is the one without words. */
export function partsOf(pattern: string, shape: Shape = "automatic"): Part[] {
  const chunks = chunksOf(pattern);
  const parts: Part[] = [];
  const nominal = ({ type, text }: Chunk): Part => ({ kind: "object", words: type === "object" ? undefined : [text] });
  for (let at = 0; at < chunks.length; at++) {
    const [chunk, next] = [chunks[at], chunks[at + 1]];
    const words = [chunk.text];
    const object = parts.find(({ kind }) => kind === "object");
    if (chunk.type === "preposition") {
      // "go after X" and "make up one's mind" have a particle and a direct object.
      const direct = !object && shape !== "prepositional" && at === 0;
      const isParticle = next?.type === "object" ? direct : direct && ADVERB_PARTICLES.has(chunk.text);
      if (!next || next.type === "preposition" || isParticle) parts.push({ kind: "particle", words });
      else parts.push({ kind: "phrase", words, object: nominal(chunks[++at]) });
    } else if (
      chunk.type === "content" &&
      isModifier(chunk, object && shape === "automatic" && !chunk.determined ? "adjective" : shape)
    ) {
      parts.push({ kind: "adjective", words });
    } else if (chunk.type === "object" && (object || parts.some(({ kind }) => kind === "phrase"))) {
      throw new UserError(
        `"${mweOf(pattern)}" has no place for the object. Show where it goes with X, as in "take a shot at X" or "put X on hold".`,
      );
    } else {
      if (object) object.kind = "indirect"; // "give X a try"
      parts.push(nominal(chunk));
    }
  }
  return parts;
}

/** The particle of a pattern such as "take on X" or "sober X up", which might stand on either side of the object. */
export function movableParticle(pattern: string): string | undefined {
  const [, ...rest] = tokensOf(pattern);
  return rest.length === 2 && rest.includes(OBJECT) ? rest.find((word) => PARTICLES.has(word)) : undefined;
}
