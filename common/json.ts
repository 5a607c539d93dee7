import type { ZodType } from "zod";
import { messageOf, UserError } from "./errors.js";

const MAX_DEPTH = 100;
const utf8 = new TextDecoder("utf-8", { fatal: true });

export function isDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels < 0 || Object.values(value).some((child) => isDeeperThan(child, levels - 1));
}

/** Equal, and with keys in the same order: in a keyed SYN-STRUC that is the order of the words. */
export const isSameJson = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** Checks a value against a schema. The error names `where` and the field. */
export function checked<T>(value: unknown, schema: ZodType<T>, where: string): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const { path = [], message = "invalid" } = result.error.issues[0] ?? {};
  throw new UserError(`${where}${path.length ? `, field ${path.join(".")}` : ""}: ${message}.`);
}

export function decodeText(bytes: Uint8Array, where: string): string {
  try {
    return utf8.decode(bytes);
  } catch {
    throw new UserError(`${where} is not UTF-8 text. Save it as UTF-8 and try again.`);
  }
}

/** The parser's message on one line, with a line number in place of its count of characters. */
const syntaxFault = (text: string, message: string): string =>
  message
    .replace(/\s+/g, " ")
    .replace(/ in JSON at position (\d+).*/, (_, at) => ` on line ${text.slice(0, Number(at)).split("\n").length}`);

export function readJson(source: string | Uint8Array, where: string): unknown {
  const text = typeof source === "string" ? source : decodeText(source, where);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new UserError(`${where} is not valid JSON: ${syntaxFault(text, messageOf(error))}.`);
  }
  if (isDeeperThan(value, MAX_DEPTH)) throw new UserError(`${where} nests more than ${MAX_DEPTH} levels deep.`);
  return value;
}

export const parseJson = <T>(source: string | Uint8Array, schema: ZodType<T>, where: string): T =>
  checked(readJson(source, where), schema, where);

export function parseJsonLines<T>(bytes: Uint8Array, schema: ZodType<T>, where: string): T[] {
  const items = decodeText(bytes, where)
    .split(/\r\n?|\n/)
    .flatMap((line, index) => (line.trim() ? [parseJson(line, schema, `${where}, line ${index + 1}`)] : []));
  if (items.length === 0) throw new UserError(`${where} is empty. It should hold one JSON object a line.`);
  return items;
}
