import { isAbbreviation } from "./abbreviations.js";

export interface Word {
  /** In lower case, with plain apostrophes and no typesetter's signs. */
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

function wordAt(written: string, start: number): Word {
  const lower = written.toLowerCase();
  const word = /[^ -~]/.test(lower) ? withoutTypesetting(lower).replace(/[‘’]/g, "'").replace(/[“”]/g, '"') : lower;
  return { word, start, end: start + written.length, capitalised: lower !== written };
}

/** "She didn't pooh-pooh Mr. Lee." is she, did, n't, pooh-pooh, mr., lee and a full stop. */
export function tokenize(text: string): Word[] {
  const words: Word[] = [];
  TOKEN.lastIndex = 0;
  for (let found = TOKEN.exec(text); found; found = TOKEN.exec(text)) {
    let [written] = found;
    const end = TOKEN.lastIndex;
    if (text[end] === "." && isAbbreviation(written, text.slice(end + 1, end + 12).trimStart())) {
      written += ".";
      TOKEN.lastIndex++;
    }
    const cut = written.includes("'") || written.includes("’") ? written.search(CLITIC) : -1;
    if (cut < 0) words.push(wordAt(written, found.index));
    else words.push(wordAt(written.slice(0, cut), found.index), wordAt(written.slice(cut), found.index + cut));
  }
  return words;
}
