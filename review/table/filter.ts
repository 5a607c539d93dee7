// What a person asks of the table of senses. Pages and commands give the same names.
import { z } from "zod";
import { checked } from "../../common/json.js";
import { FAULT_CODES } from "../../lexicon/checks.js";
import { ORIGINS, SENSE_SHAPES } from "../../lexicon/store/catalogue.js";

export const LACKS = ["example", "definition", "uses"] as const;
export const SORTS = ["word", "category", "concept", "shape", "origin", "uses", "faults", "changed"] as const;
export type Sort = (typeof SORTS)[number];

const DAY_MS = 86_400_000;
export const daysAgo = (days: number): string => new Date(Date.now() - days * DAY_MS).toISOString().slice(0, 10);

const text = z.string("give it once").trim().max(300, "it has more than 300 characters");
const among = <const Choices extends readonly [string, ...string[]]>(choices: Choices) =>
  text.toLowerCase().pipe(z.enum(choices, `choose among ${choices.join(", ")}`));
const whole = text.regex(/^\d{1,15}$/, "it should be a whole number").transform(Number);
const day = text
  .transform((typed) => (/^\d{1,4}d$/i.test(typed) ? daysAgo(Number.parseInt(typed, 10)) : typed))
  .pipe(z.iso.date("give a day such as 2026-03-31, or 7d for seven days ago"));

const filterSchema = z
  .object({
    /** A word or its start, an expression, or a sense's number. */
    q: text,
    /** Just these senses. */
    id: z.union([text.transform((one) => [one]), z.array(text)]),
    category: text,
    /** The concept that a sense means or, unless `exact`, one that lies above that. */
    concept: text,
    exact: z.coerce.boolean(),
    mentions: text,
    shape: among(SENSE_SHAPES),
    origin: among(ORIGINS),
    fault: among(["any", ...FAULT_CODES]),
    lacking: among(LACKS),
    minUses: whole,
    maxUses: whole,
    by: text,
    since: day,
    until: day,
  })
  .partial();
export type SenseFilter = z.infer<typeof filterSchema>;

/** An empty field asks for nothing. A value that cannot be read is refused, since to ignore it would find too much. */
export function readFilter(given: object): SenseFilter {
  const filled = Object.entries(given).filter(([, value]) => value !== undefined && String(value).trim() !== "");
  return checked(Object.fromEntries(filled), filterSchema, "The filter");
}

export const asksForUses = ({ lacking, minUses, maxUses }: SenseFilter): boolean =>
  lacking === "uses" || minUses !== undefined || maxUses !== undefined;

export const asksForChanges = ({ by, since, until }: SenseFilter): boolean => !!(by || since || until);

export interface Order {
  sort: Sort;
  /** Uses, faults and changes start with the most or the latest, and the others with A, unless this is set. */
  reverse?: boolean;
}

export const isDescending = ({ sort, reverse = false }: Order): boolean =>
  ["uses", "faults", "changed"].includes(sort) !== reverse;
