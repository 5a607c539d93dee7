import { isDeepStrictEqual } from "node:util";
import { applyEdits, modify } from "jsonc-parser";
import { append, groupBy } from "../common/collections.js";
import { decodeText } from "../common/json.js";
import type { Lexicon } from "../lexicon/lexicon.js";
import { joinExamples, type Sense } from "../lexicon/sense.js";
import { selectEntries } from "../review/entries.js";
import { type ExportOptions, exportedEntries } from "./exported.js";
import { identified, type WordFile } from "./leia-read.js";

/** Only what would change a name's meaning to a file system is escaped. The lab's own names keep theirs. */
const fileName = (name: string): string =>
  name.replace(/^\.|[/\\:%<>"|?\p{Cc}]/gu, (character) => `%${character.charCodeAt(0).toString(16)}`);
const printed = (value: unknown): Buffer => Buffer.from(JSON.stringify(value, null, 2));

/** Changes one value in a JSON text and leaves every other byte alone. */
function edited(text: string, path: string[], value: unknown): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: indent[0] === " ", tabSize: indent.length };
  return applyEdits(text, modify(text, path, value, { formattingOptions }));
}

function withExamples(sense: Sense, added: string[] = []): string {
  const old = sense.EX ?? "";
  return joinExamples([old, ...added.filter((sentence) => !old.includes(sentence))].filter(Boolean));
}

/** Sentences for imported senses: those that the engineer attached, and generated ones once the seed has borne an entry. */
function examplesBySense({ db }: Lexicon, seeds: Set<string>): Map<string, string[]> {
  const examples = new Map<string, string[]>();
  for (const { sense, sentence, generated } of db.all<{ sense: string; sentence: string; generated: number }>(
    "SELECT * FROM examples ORDER BY rowid",
  ))
    if (!generated || seeds.has(sense)) append(examples, sense, sentence);
  return examples;
}

/** Every file of the knowledge folder, by its path. A file that nothing was added to is the imported bytes. */
export function writeLeia(lexicon: Lexicon, options: ExportOptions): Map<string, Buffer> {
  const { db } = lexicon;
  const entries = exportedEntries(db, options);
  const added = groupBy(
    entries.map(({ body }) => body),
    ({ WORD }) => WORD,
  );
  const examples = examplesBySense(lexicon, new Set(entries.map(({ seed }) => seed)));
  const files = new Map(
    db.all<{ path: string; bytes: Buffer }>("SELECT * FROM files").map(({ path, bytes }) => [path, bytes]),
  );
  const wordFolder = [...files.keys()].find((path) => /^words\//i.test(path))?.split("/")[0] ?? "words";
  const filed = new Set<string>();

  const update = (path: string, bytes: Buffer): void => {
    const original = decodeText(bytes, path);
    const file: WordFile = JSON.parse(original);
    const word = file.word.toUpperCase();
    const fresh = new Map(added.get(word)?.map((sense) => [sense.SENSE, sense]));
    let text = original;
    for (const key of Object.keys(file.senses)) {
      const sense = identified(file, key);
      filed.add(sense.SENSE);
      if (sense.PROVENANCE?.lexwright) {
        // It came in as part of an earlier export, so it stays unless it has since been rejected or moved.
        const [now] = selectEntries(db, "WHERE sense = ? AND +status IN ('pending', 'approved')", sense.SENSE);
        if (!isDeepStrictEqual(now?.body, sense)) text = edited(text, ["senses", key], now?.body);
        fresh.delete(sense.SENSE);
      } else if (withExamples(sense, examples.get(sense.SENSE)) !== (sense.EX ?? ""))
        text = edited(text, ["senses", key, "EX"], withExamples(sense, examples.get(sense.SENSE)));
    }
    for (const [id, sense] of fresh) text = edited(text, ["senses", id], sense);
    added.delete(word);
    if (text !== original) files.set(path, Buffer.from(text));
  };
  for (const [path, bytes] of files) if (/\.word$/i.test(path)) update(path, bytes);

  // The starter knowledge and WordNet came without files, and a learned verb may be new to the lexicon.
  const unfiled = db.all<{ id: string; body: string }>("SELECT id, body FROM senses").flatMap(({ id, body }) => {
    const sense: Sense | undefined = filed.has(id) ? undefined : JSON.parse(body);
    return sense ? [{ ...sense, EX: withExamples(sense, examples.get(id)) }] : [];
  });
  for (const [word, senses] of groupBy([...unfiled, ...[...added.values()].flat()], ({ WORD }) => WORD)) {
    let path = `${wordFolder}/${fileName(word)}.word`;
    while (files.has(path)) path = path.replace(/\.word$/, "_.word");
    files.set(path, printed({ word, senses: Object.fromEntries(senses.map((sense) => [sense.SENSE, sense])) }));
  }
  if (![...files.keys()].some((path) => /\.ont$/i.test(path)))
    for (const { name, body } of db.all<{ name: string; body: string }>("SELECT * FROM concepts"))
      files.set(`concepts/${fileName(name)}.ont`, printed(JSON.parse(body)));
  return files;
}
