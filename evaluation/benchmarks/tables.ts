// The table of senses, and the pages around it, at ten times the lab's lexicon.
import { changeSenses, previewChange } from "../../review/bulk/change.js";
import { readFilter } from "../../review/table/filter.js";
import { undo } from "../../review/undo.js";
import { countSenseUses } from "../../runs/sense-uses.js";
import { serve } from "../../server/app.js";
import { Workspace } from "../../workspace.js";
import { percentile, report, timed } from "./common.js";
import { lexiconOf, TENFOLD } from "./sizes.js";

const ROUNDS = 20;

const FILTERS = [
  "",
  "sort=-word",
  "q=take",
  "q=s",
  "category=V",
  "concept=MOTION-EVENT",
  "concept=OBJECT",
  "mentions=HUMAN",
  "shape=ditransitive",
  "origin=edited",
  "origin=imported",
  "fault=any",
  "lacking=example",
  "lacking=uses",
  "minUses=100&sort=uses",
  "since=7d&sort=changed",
  "by=ann",
  "concept=EVENT&category=V&lacking=example&sort=uses",
  "concept=OBJECT&lacking=definition&sort=concept",
  "shape=ditransitive&sort=uses",
  "lacking=example&sort=-uses",
  "origin=imported&concept=OBJECT&sort=shape",
  "q=s&concept=OBJECT&lacking=example",
  "mentions=HUMAN&concept=ALL&sort=changed",
  "concept=ALL&sort=faults",
  "origin=imported&sort=uses",
  ...["category", "concept", "shape", "origin", "uses", "faults", "changed"].map((sort) => `sort=${sort}`),
];

/** Also leaves some changes for the filters to find. */
async function bulkChanges({ lexicon }: Workspace): Promise<void> {
  const filter = readFilter({ concept: "COMMUNICATIVE-EVENT", category: "V" });
  const request = { filter, edit: { action: "set", field: "comments", value: "checked" } } as const;
  const [previewing, { version, changed }] = await timed(() => previewChange(lexicon, request));
  const [saving] = await timed(() => changeSenses(lexicon, "ann", request, { version }));
  const [undoing] = await timed(() => undo(lexicon, "ann"));
  for (const [name, milliseconds] of Object.entries({ preview: previewing, save: saving, undo: undoing }))
    report(`a field of ${changed.length} senses, ${name}`, milliseconds / 1000, "s");
  changeSenses(lexicon, "ann", request);
}

export async function tables(): Promise<void> {
  const workspace = new Workspace(await lexiconOf(TENFOLD));
  await bulkChanges(workspace);
  const [counting] = await timed(() => countSenseUses(workspace));
  report("counting every sense's uses, once", counting / 1000, "s");
  const server = await serve(workspace, { port: 0, host: "127.0.0.1" });
  const visit = async (path: string): Promise<void> => {
    const response = await fetch(server.url + path);
    if (!response.ok) throw new Error(`${path} answered ${response.status}`);
    await response.text();
  };
  const others = ["/faults?", "/concepts?lacking=words", "/concepts/HUMAN?"];
  for (const path of [...FILTERS.map((filter) => `/words?${filter}`), ...others]) {
    await visit(path); // compiles the page's template
    const times: number[] = [];
    for (let round = 0; round < ROUNDS; round++) times.push((await timed(() => visit(`${path}&page=${1 + round}`)))[0]);
    report(`${path}, 95th percentile`, percentile(times, 0.95), "ms", { atMost: 100 });
  }
  await server.close();
  await workspace.close();
}
