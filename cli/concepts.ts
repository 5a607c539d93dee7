import { type Command, Option } from "commander";
import { counted } from "../common/wording.js";
import { CONCEPT_LACKS, type ConceptLack, findConcepts } from "../lexicon/store/concept-words.js";
import { conceptName } from "../ontology/concept.js";
import { conceptCalled } from "../review/concepts.js";
import { nameInUse } from "../review/table/conditions.js";
import { action, type Context, say } from "./context.js";

function list({
  workspace,
  options,
  print,
}: Context<{ lacking?: ConceptLack; under?: string; mentions?: string; name?: string }>): void {
  const { lexicon } = workspace;
  const under = options.under && conceptName(conceptCalled(lexicon, options.under).name);
  const mentions = options.mentions && nameInUse(lexicon, options.mentions);
  const concepts = findConcepts(lexicon, { lacking: options.lacking, under, mentions, text: options.name }).map(
    (name) => ({
      name,
      definition: lexicon.ontology.find(name)?.def ?? "",
    }),
  );
  say(`${counted(concepts.length, "concept")}.`);
  print(
    concepts,
    concepts.map(({ name, definition }) => `${name}\t${definition.replace(/\s+/g, " ")}`),
  );
}

export function conceptsCommand(program: Command): void {
  const lacks = "words: no sense names it; own-word: no sense means it; or a definition";
  program
    .command("concepts")
    .description("list the concepts that a filter finds")
    .addOption(new Option("--lacking <what>", lacks).choices(CONCEPT_LACKS))
    .option("--under <concept>", "only this concept and those below it")
    .option("--mentions <concept>", "only those that have this concept as a parent, in a row or in a block")
    .option("--name <text>", "only those with this in their name")
    .action(action(list));
}
