import { type Command, Option } from "commander";
import { counted } from "../common/wording.js";
import { cloneSense } from "../lexicon/clone.js";
import { SEED_KINDS, type SeedKind } from "../lexicon/readiness.js";
import { parseSense, wordsOfSense } from "../lexicon/sense.js";
import { countSeeds, type SeedFilter } from "../lexicon/store/seeds.js";
import { nextSenseId } from "../review/entries.js";
import type { Database } from "../storage/database.js";
import { action, type Context, say } from "./context.js";
import { type ListedSeed, seedList } from "./seed-list.js";

export interface FilterOptions {
  kind: SeedKind | "any" | "all";
  word?: string;
  concept?: string;
}

export const filterOptions = (command: Command): Command =>
  command
    .addOption(
      new Option("--kind <kind>", 'which seeds; "any" is every verb, and "all" has nouns and adjectives too')
        .choices([...SEED_KINDS, "any", "all"])
        .default("transitive"),
    )
    .option("--word <start>", "only words that start so")
    .option("--concept <part>", "only concepts whose name has this");

export const filterOf = ({ kind, word, concept }: FilterOptions): SeedFilter => ({
  kind: kind === "any" ? undefined : kind,
  word,
  concept,
});

/** A verb is shown by its sentences. Most nouns and adjectives have only a definition. */
function seedLine({ id, ready, sentences, reason, definition, category }: ListedSeed): string {
  if (!ready) return `${id}\tnot ready. ${reason}`;
  const defined = category !== "V" && definition ? [`(${definition})`] : [];
  return `${id}\t${[...defined, ...sentences].join(" ")}`;
}

function whyNoSeeds(db: Database, filter: SeedFilter): string {
  const others = countSeeds(db, { ...filter, kind: "all" });
  if (others === 0) return "No seed matches.";
  return `No seed of this kind matches. With --kind all there ${others === 1 ? "is" : "are"} ${counted(others, "seed")}.`;
}

function listSeeds({ workspace: { lexicon, directory }, options, print }: Context<FilterOptions>): void {
  const filter = filterOf(options);
  const seeds = seedList(lexicon, filter, directory);
  if (seeds.length === 0) say(whyNoSeeds(lexicon.db, filter));
  print(seeds, seeds.map(seedLine));
}

function showClone({ workspace: { lexicon }, args: [id, pattern], print }: Context<object, [string, string]>): void {
  const clone = cloneSense(lexicon.get(id), pattern);
  const parsed = parseSense(clone);
  const twin = lexicon.twinOf(wordsOfSense(parsed), parsed.meaning.key);
  if (twin) say(`This is a duplicate: ${twin} has the same words and meaning, so learning would not add it.`);
  const sense = { ...clone, SENSE: nextSenseId(lexicon, clone.WORD, parsed.category) };
  print(sense, JSON.stringify(sense, null, 2));
}

export function seedsCommand(program: Command): void {
  filterOptions(program.command("seeds"))
    .description("list the seeds, with their sentences or why they have none")
    .action(action(listSeeds));
}

export function cloneCommand(program: Command): void {
  program
    .command("clone <sense> <pattern>")
    .description('show the sense that a pattern such as "put X on hold" or "pink slip" would get; saves nothing')
    .action(action(showClone));
}
