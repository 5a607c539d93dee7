import { type Command, Option } from "commander";
import { wordsOf } from "../english/pattern.js";
import { prepareSeed } from "../learning/prepare.js";
import { cloneSense } from "../lexicon/clone.js";
import { SEED_KINDS } from "../lexicon/frame.js";
import { meaningOf } from "../lexicon/meaning.js";
import { type SeedFilter, seedIds } from "../lexicon/seeds.js";
import { duplicateOf, nextSenseId } from "../review/entries.js";
import { action, type Options, say } from "./context.js";

export const filterOptions = (command: Command): Command =>
  command
    .addOption(new Option("--kind <kind>", "which seeds").choices([...SEED_KINDS, "any"]).default("transitive"))
    .option("--word <start>", "only verbs that start so")
    .option("--concept <part>", "only concepts whose name has this");

export const filterOf = ({ kind, word, concept }: Options): SeedFilter => ({
  kind: kind === "any" ? undefined : kind,
  word,
  concept,
});

export function seedsCommand(program: Command): void {
  filterOptions(program.command("seeds"))
    .description("list the seeds, with their sentences or why they have none")
    .action(
      action(({ workspace: { lexicon }, options, print }) => {
        const seeds = seedIds(lexicon.db, filterOf(options)).map((id) => {
          const { ready, sentences, reason, concept, definition } = prepareSeed(lexicon, lexicon.get(id));
          return { id, ready, sentences, reason: reason || null, concept, definition };
        });
        print(
          seeds,
          seeds.map(
            ({ id, ready, sentences, reason }) => `${id}\t${ready ? sentences.join(" ") : `not ready. ${reason}`}`,
          ),
        );
      }),
    );
}

export function cloneCommand(program: Command): void {
  program
    .command("clone <sense> <pattern>")
    .description('show the sense that a pattern such as "put X on hold" would get; saves nothing')
    .action(
      action(({ workspace: { lexicon }, args: [id, pattern], print }) => {
        const clone = cloneSense(lexicon.get(id), pattern);
        const twin = duplicateOf(lexicon.db, wordsOf(pattern), meaningOf(clone));
        if (twin) say(`This is a duplicate: ${twin} has the same words and meaning, so learning would not add it.`);
        const sense = { ...clone, SENSE: nextSenseId(lexicon.db, clone.WORD) };
        print(sense, JSON.stringify(sense, null, 2));
      }),
    );
}
