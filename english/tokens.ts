import { isAbbreviation } from "./abbreviations.js";

export interface Word {
  /** In lower case, with plain apostrophes and no accents or typesetter's signs. */
  word: string;
  start: number;
  end: number;
  capitalised: boolean;
}

const ADDRESS = String.raw`(?:https?://|www\.)\S*[^\s.,;:!?)"']`;
const INITIALS = String.raw`\p{L}(?:\.\p{L}(?!\p{L}))+`;
const RUN = String.raw`[\p{L}\p{N}][\p{L}\p{N}\p{M}\u00AD]*`;
const JOINT = String.raw`[-\u2010\u2011'’&]|(?<=\d)[.,:/](?=\d)`;
const SIGN = String.raw`(\S)\1*`;
const TOKEN = new RegExp(`${ADDRESS}|${INITIALS}|${RUN}(?:(?:${JOINT})${RUN})*|${SIGN}`, "gu");
const CLITIC = /(?<=.)(?:n['’]t|['’](?:s|re|ve|ll|d|m))$/i;

const TYPESETTING = /[\u00AD\u200B\u2060\uFEFF\uFB00-\uFB06\u2010\u2011]/g;

/** Spells out ligatures, and drops soft hyphens and other signs that take no room. */
export const withoutTypesetting = (text: string): string =>
  text.replace(TYPESETTING, (sign) => {
    if (sign === "\u2010" || sign === "\u2011") return "-";
    return /\p{L}/u.test(sign) ? sign.normalize("NFKC") : "";
  });

/** "café" is "cafe", as it is in dictionaries and in the index. Only Latin letters lose their marks. */
export const withoutAccents = (text: string): string =>
  text
    .normalize("NFD")
    .replace(/(?<=[a-z])\p{M}+/giu, "")
    .normalize();

const plainly = (word: string): string =>
  withoutAccents(withoutTypesetting(word)).replace(/[‘’]/g, "'").replace(/[“”]/g, '"');

/** "She didn't pooh-pooh Mr. Lee." is she, did, n't, pooh-pooh, mr., lee and a full stop. */
export function tokenize(text: string): Word[] {
  const words: Word[] = [];
  const [isAscii, hasApostrophe] = [!/[^ -~]/.test(text), /['’]/.test(text)];
  const add = (written: string, start: number): void => {
    const lower = written.toLowerCase();
    words.push({
      word: isAscii ? lower : plainly(lower),
      start,
      end: start + written.length,
      capitalised: lower !== written,
    });
  };
  let end = 0;
  for (const found of text.match(TOKEN) ?? []) {
    const start = text.indexOf(found, end);
    end = start + found.length;
    const last = words.at(-1);
    if (
      found === "." &&
      last?.end === start &&
      isAbbreviation(text.slice(last.start, start), text.slice(end, end + 12).trimStart())
    ) {
      [last.word, last.end] = [`${last.word}.`, end];
      continue;
    }
    const cut = hasApostrophe ? found.search(CLITIC) : -1;
    add(cut < 0 ? found : found.slice(0, cut), start);
    if (cut >= 0) add(found.slice(cut), start + cut);
  }
  return words;
}
