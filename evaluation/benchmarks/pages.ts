import { setTimeout as sleep } from "node:timers/promises";
import type { Sense } from "../../lexicon/sense.js";
import { seedIds } from "../../lexicon/store/seeds.js";
import type { Concept } from "../../ontology/concept.js";
import { conceptFields } from "../../ontology/concept-form.js";
import { start } from "../../test/support/programs.js";
import { madeUp, pending } from "../../test/support/workspace.js";
import { Workspace } from "../../workspace.js";
import { measuredCommand } from "./command.js";
import { freshFolder, labFolder, percentile, report, timed } from "./common.js";
import { oneFileImport } from "./imports.js";

const ROUNDS = 40;

type Visit = (path: string, form?: Record<string, string> | URLSearchParams) => Promise<void>;
type Visits = Record<string, (round: number) => Promise<void>>;

function reviewVisits(visit: Visit, seeds: string[], entries: number): Visits {
  return {
    overview: () => visit("/"),
    "seed list": (round) => visit(`/seeds?learned=yes&page=${1 + (round % 20)}`),
    seed: (round) => visit(`/seeds/${seeds[(round * 29 + entries) % seeds.length]}`),
    "review list": (round) => visit(`/entries?sort=${round % 2 ? "doubt" : "score"}&after=0.${round}_0`),
    "review list, filtered": (round) => visit(`/entries?text=${madeUp(round).slice(0, 6)}`),
    entry: (round) => visit(`/entries/${entries - round - 10}`),
    "decision and next entry": (round) =>
      visit("/decisions", { action: "approve", entry: String(entries - 100 - round), next: "/entries/next" }),
    history: () => visit("/decisions"),
  };
}

/** Each round takes another sense, and the concept that it means. A save includes the page that follows it. */
function editorVisits(visit: Visit, { lexicon }: Workspace, seeds: string[], entries: number): Visits {
  const senses = seeds.map((id) => lexicon.get(id)).filter(({ meaning }) => lexicon.ontology.find(meaning.concept));
  const senseOf = (round: number): Sense => senses[(round * 23 + entries) % senses.length] as Sense;
  const sense = (round: number): string => `/senses/${encodeURIComponent(senseOf(round).id)}`;
  const concept = (round: number): string => senseOf(round).meaning.concept;
  const changeConcept = (round: number, extra: Record<string, string>): Promise<void> => {
    const { blocked, lifted: _, ...fields } = conceptFields(lexicon.refresh().ontology.find(concept(round)) as Concept);
    const rows = `${fields.rows}\nagent default HUMAN`;
    const form = new URLSearchParams({ ...fields, rows, definition: `round ${round}`, ...extra });
    for (const key of blocked) form.append("blocked", key);
    return visit(`/concept-editor?concept=${concept(round)}`, form);
  };
  const nouns = lexicon.ontology.children("SOCIAL-ROLE");
  const noun = (round: number): string => madeUp(entries + round).replace(" ", "");
  return {
    "look-up": (round) => visit(`/words?q=${senseOf(round).word}`),
    word: (round) => visit(`/words/${senseOf(round).word}`),
    sense: (round) => visit(sense(round)),
    "sense form": (round) => visit(`${sense(round)}/edit`),
    "sense preview": (round) => visit(`${sense(round)}/edit`, { definition: "to be seen", preview: "1" }),
    "sense saved": (round) => visit(`${sense(round)}/edit`, { definition: `round ${entries + round}` }),
    "noun created": (round) =>
      visit("/senses/new?category=N", { pattern: noun(round), concept: nouns[round % nouns.length] ?? "" }),
    "example added": (round) =>
      visit("/senses/EMPLOY-V3/examples", { sentence: `We employ ${entries + round} cooks.` }),
    completion: (round) => visit(`/api/concepts?q=${concept(round).slice(0, 1 + (round % 4))}`),
    faults: (round) => visit(`/faults?page=${1 + (round % 3)}`),
    concept: (round) => visit(`/concepts/${concept(round)}`),
    "concept form": (round) => visit(`/concept-editor?concept=${concept(round)}`),
    "concept preview": (round) => changeConcept(round, { preview: "1" }),
    "concept saved": (round) => changeConcept(round, {}),
  };
}

export async function pages(): Promise<void> {
  const directory = freshFolder("pages");
  await measuredCommand(directory, ["import", "leia", labFolder()]);
  const workspace = new Workspace(directory);
  const seeds = seedIds(workspace.db, { kind: "transitive", ready: "yes" });
  await workspace.corpus.uses(); // the first page would start counting on other threads
  const server = start(["serve", "--port", "0", "--workspace", directory]);
  while (!server.stdout.includes("http:")) await sleep(100);
  const url = /http:[^,]+/.exec(server.stdout)?.[0];
  const visit: Visit = async (path, form) => {
    const response = await fetch(url + path, form && { method: "POST", body: new URLSearchParams(form) });
    if (!response.ok) throw new Error(`${path} answered ${response.status}`);
    await response.text();
  };

  let made = 0;
  for (const [entries, atMost] of [
    [5000, 50],
    [50_000, 100],
  ] as const) {
    workspace.db.transaction(() => {
      for (; made < entries; made++)
        pending(workspace, seeds[made % seeds.length] ?? "", madeUp(made), 0.5 + ((made * 37) % 500) / 1000);
    });
    const visits = { ...reviewVisits(visit, seeds, entries), ...editorVisits(visit, workspace, seeds, entries) };
    await sleep(100); // lets the client notice that its idle connection was closed
    for (const [name, once] of Object.entries(visits)) {
      await once(ROUNDS); // compiles the page's template
      const times: number[] = [];
      for (let round = 0; round < ROUNDS; round++) times.push((await timed(() => once(round)))[0]);
      report(`${entries} pending, ${name}, 95th percentile`, percentile(times, 0.95), "ms", { atMost });
    }
  }
  for (const [name, query] of Object.entries({
    approved: "",
    "with the pending": "?learned=1",
    listed: "?dialect=listed",
  })) {
    const [milliseconds] = await timed(() => visit(`/exports/changes${query}`));
    report(`${made} pending, export preview, ${name}`, milliseconds / 1000, "s", { atMost: 2 });
  }
  await oneFileImport(directory, `${made} pending, `);
  await workspace.close();
}
