export interface Message {
  role: "system" | "user" | "assistant";
  content: string;
}

/** The steps that can each have a model of their own. */
export const STEPS = ["propose", "illustrate", "validate", "reflect"] as const;
export type Step = (typeof STEPS)[number];

export interface Request {
  step: Step;
  /** The template's name. */
  prompt: string;
  messages: Message[];
  maxTokens: number;
  temperature: number;
  /** Asks for the odds of "yes" against "no" as the first word. */
  yesNo?: boolean;
  /** The reply is a list of these, separated by commas. A name has up to three words. A model that can be held to that is. */
  list?: "words" | "names" | "phrases";
  /**
   * The reply judges each of these, on a line such as `"take on": Yes`. A model that can be steered is given each
   * line's opening, and reports the odds of "yes" after it.
   */
  items?: string[];
  /** Nothing after the first line is needed. */
  oneLine?: boolean;
  /** Counts from 0. A later attempt at the same prompt is a different request, so it misses the cache. */
  attempt?: number;
}

export interface Reply {
  text: string;
  finish: "done" | "cut-off" | "refused";
  /** The natural logarithm of P(yes) / P(no), where the model shows its probabilities. */
  odds?: number;
  /** The same for each of a request's items. */
  itemOdds?: number[];
  inputTokens: number;
  outputTokens: number;
  cached?: boolean;
}

export interface Model {
  /** What entries and reports call it. */
  name: string;
  /** Tells apart models of one name at different endpoints. Holds no secret. */
  identity: string;
  /** Loads or downloads whatever the first request needs. */
  prepare(signal?: AbortSignal): Promise<void>;
  ask(request: Request, signal?: AbortSignal): Promise<Reply>;
  /** How requests have had to be changed for this model so far, in sentences. */
  adaptations?(): string[];
}

/** "fatal" stops a whole run, as a bad key does. "transient" is worth another try. "request" fails this seed alone. */
export type Severity = "fatal" | "transient" | "request";

export class ModelError extends Error {
  constructor(
    message: string,
    readonly severity: Severity,
    /** How long the service asked us to wait. */
    readonly waitMs = 0,
    /** Set for a transient failure that every other request is likely to meet too. */
    readonly holdUp?: "unreachable" | "rate limit" | "timeout",
  ) {
    super(message);
  }
}

/** The odds of "yes" among the likeliest first tokens, or undefined if they hardly hold an answer. */
export function oddsOfYes(tokens: [text: string, probability: number][]): number | undefined {
  const mass = (word: string): number =>
    tokens.reduce((total, [text, probability]) => total + (text.trim().toLowerCase() === word ? probability : 0), 0);
  const [yes, no] = [mass("yes"), mass("no")];
  return yes + no < 0.05 ? undefined : Math.log((yes + 1e-5) / (no + 1e-5));
}
