// Renaming and merging a concept that a thousand senses or more name, at ten times the lab's lexicon.
import { changeConcept } from "../../review/concept-changes.js";
import { BUILT_ON, planMerge, planRename } from "../../review/concept-plans.js";
import { undo } from "../../review/undo.js";
import { Workspace } from "../../workspace.js";
import { report, timed } from "./common.js";
import { lexiconOf, TENFOLD } from "./sizes.js";

const SENSES = 1000;

export async function renaming(): Promise<void> {
  const workspace = new Workspace(await lexiconOf(TENFOLD));
  const { db, lexicon } = workspace;
  const named = db.column<string>(
    `SELECT concept FROM mentions JOIN concepts ON name = concept WHERE kind = 'sense'
     GROUP BY concept HAVING count(*) >= ? ORDER BY count(*), concept`,
    SENSES,
  );
  const name = named.find((one) => !BUILT_ON.includes(one)) ?? "";
  const renamed = (preview: boolean) =>
    changeConcept(lexicon, "bench", () => planRename(lexicon, name, `${name}-ANEW`), { preview });
  const [saving, { senses, concepts }] = await timed(() => renamed(false));
  const [undoing] = await timed(() => undo(lexicon, "bench"));
  const [previewing] = await timed(() => renamed(true));
  report(`rename ${name}: ${senses.length} senses, ${concepts.length} concepts`, saving / 1000, "s", { atMost: 2 });
  report("its preview", previewing / 1000, "s", { atMost: 2 });
  report("its undo", undoing / 1000, "s");
  const [parent = ""] = lexicon.ontology.parents(name);
  const [merging] = await timed(() => changeConcept(lexicon, "bench", () => planMerge(lexicon, name, parent)));
  report(`merge it into ${parent}`, merging / 1000, "s");
  await workspace.close();
}
