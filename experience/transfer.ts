import { similarity, stems } from "../english/words.js";
import type { Reply } from "../models/model.js";
import { definePrompt } from "../models/prompt.js";
import { type Ask, askAndRead } from "../models/read.js";
import { type Experience, type Lesson, MAX_LESSON, type Task, VALIDATION } from "./types.js";

type Described = Pick<Task, "function">;
const TRANSFER = definePrompt<{ source: Described; target: Described; lesson: string }>("experience/prompts/transfer");

const TOKEN_BUDGET = 200;
const REPEATS = 0.7;

const tokensIn = (text: string): number => Math.ceil(text.length / 4);

/** The first whole sentence of a reply, unless that only repeats the description of a task. */
export function readLesson({ text }: Reply): string | undefined {
  const plain = text.replaceAll("**", "").replace(/^\W*((lesson|rule)[^:]{0,20}:)?\s*"?/i, "");
  const sentence = /^[^\n]{20,}?\.["”]?(?=\s|$)/.exec(plain)?.[0];
  return sentence && sentence.length <= MAX_LESSON && !/\btask:/i.test(sentence)
    ? sentence.replace(/^([^"]*)"$/, "$1")
    : undefined;
}

/** A source task's lesson in the terms of validation. It stays as it is if the model's rewrite cannot be read. */
export async function rewrite(ask: Ask, source: Omit<Task, "lessons">, lesson: string): Promise<string> {
  const messages = TRANSFER.render({ source, target: VALIDATION, lesson });
  const { value } = await askAndRead(
    ask,
    { step: "reflect", prompt: "transfer", messages, maxTokens: 70, temperature: 0 },
    readLesson,
  );
  return value ?? lesson;
}

export const harms = ({ effect }: Lesson): boolean => !!effect && effect.with < effect.without;

/** The lessons to show, in the order of their tasks, without harmful ones or repeats, and within the token budget. */
export function merge(tasks: Pick<Task, "lessons">[]): Experience["lessons"] {
  const merged: Experience["lessons"] = [];
  let room = TOKEN_BUDGET;
  for (const lesson of tasks.flatMap(({ lessons }) => lessons)) {
    const text = lesson.transferred ?? lesson.text;
    // Two rules can differ in one small word.
    const repeats =
      !lesson.rules?.length && merged.some((other) => similarity(stems(other.text), stems(text)) >= REPEATS);
    if (!lesson.enabled || harms(lesson) || repeats || tokensIn(text) > room) continue;
    merged.push({ id: lesson.id, text });
    room -= tokensIn(text);
  }
  return merged;
}
