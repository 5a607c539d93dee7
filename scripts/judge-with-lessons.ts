// What lessons and precedents in the prompt do to a model's answers, with no score moved. docs/experience.md has the results.
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { groupBy, mean, shuffled } from "../common/collections.js";
import { parseJsonLines } from "../common/json.js";
import { packagePath } from "../common/paths.js";
import { mweOf } from "../english/pattern.js";
import { labelSchema } from "../evaluation/entries.js";
import { houseStyleSchema } from "../evaluation/experience.js";
import { measured } from "../evaluation/measure.js";
import { listedPrecedents } from "../experience/precedents.js";
import { precedentLines } from "../experience/select.js";
import { seedWordOf } from "../experience/traits/seed.js";
import { type Experience, NO_EXPERIENCE, type Precedent } from "../experience/types.js";
import { openingFor } from "../learning/conversation.js";
import type { Seed } from "../learning/types.js";
import { judgePatterns } from "../learning/validators/judge.js";
import { readySeed, toolsOf } from "../runs/job.js";
import { Workspace } from "../workspace.js";

const { values: options } = parseArgs({
  options: { workspace: { type: "string" }, model: { type: "string" }, seeds: { type: "string", default: "20" } },
});
const workspace = new Workspace(options.workspace);
const settings = workspace.environment.runSettings({ model: options.model });
const bytesOf = (name: string): Buffer => readFileSync(packagePath(`data/labels/${name}`));
const labels = groupBy(parseJsonLines(bytesOf("entries.dev.jsonl"), labelSchema, "labels"), ({ seed }) => seed);
const [style] = parseJsonLines(bytesOf("styles.dev.jsonl"), houseStyleSchema, "styles");
if (!style) throw new Error("There is no style.");

const KINDS = ["offending", "other right", "wrong"] as const;
const OF_EACH_KIND = 2;

const itemsOf = (id: string) => {
  const items = (labels.get(id) ?? []).map(({ pattern = "", right }) => {
    const ifRight = style.entries[id]?.includes(pattern) ? "offending" : "other right";
    return { pattern, kind: right ? ifRight : "wrong" };
  });
  return shuffled(
    KINDS.flatMap((kind) =>
      shuffled(items, id)
        .filter((item) => item.kind === kind)
        .slice(0, OF_EACH_KIND),
    ),
    id,
  );
};

const offended = shuffled(Object.keys(style.entries), "lessons")
  .filter((id) => itemsOf(id).some(({ kind }) => kind === "offending"))
  .map((id) => readySeed(workspace.lexicon, id));
const isShared = (seed: Seed): boolean => Object.keys(seed.settled).length > 1 || listedPrecedents(seed).length > 0;
const seeds = offended.filter(isShared).slice(0, Number(options.seeds));
const rejections = offended
  .filter((seed) => !seeds.includes(seed))
  .slice(0, 2)
  .map(
    ({ id }, at): Precedent => ({
      seed: { verb: seedWordOf(id), definition: "", sentences: [] },
      mwe: mweOf(style.entries[id]?.[0] ?? ""),
      same: false,
      reason: style.reasons[at],
    }),
  );

const CONDITIONS: Record<string, (seed: Seed) => Experience> = {
  "no experience": () => NO_EXPERIENCE,
  "a lesson": () => ({ lessons: [{ id: "", text: `We list ${style.name}.` }], precedents: [] }),
  "two rejections with reasons": () => ({ lessons: [], precedents: rejections }),
  "the lexicon's precedents": (seed) => ({ lessons: [], precedents: listedPrecedents(seed) }),
};

/** The chance that one of the first is put above one of the second. */
const aucOf = (above: number[], below: number[]): string =>
  mean(above.flatMap((one) => below.map((other) => (Math.sign(one - other) + 1) / 2))).toFixed(2);

for (const [name, experienceFor] of Object.entries(CONDITIONS)) {
  const started = process.cpuUsage();
  const { results } = await measured(workspace, settings, seeds, async (seed, performer) => {
    const { ask, judge, experience } = toolsOf(performer, "eval", experienceFor(seed));
    if (!ask) throw new Error("This needs a model.");
    const [opening, items] = [openingFor(seed, experience), itemsOf(seed.id)];
    const card = [opening.card, ...precedentLines(experience)].join("\n");
    const patterns = items.map(({ pattern }) => pattern);
    const odds = await judgePatterns({ ...opening, card }, patterns, ask, judge);
    return items.map(({ kind }, at) => ({ kind, odds: odds[at] ?? 0 }));
  });
  const [offending = [], right = [], wrong = []] = KINDS.map((kind) =>
    results.flat().flatMap((item) => (item.kind === kind ? item.odds : [])),
  );
  const yes = [offending, right, wrong].map(
    (odds, at) => `${odds.filter((one) => one > 0).length} of ${odds.length} ${KINDS[at]} (${mean(odds).toFixed(2)})`,
  );
  console.log(`${name}: yes to ${yes.join(", ")}`);
  console.log(
    `  AUC of other right ones against offending ${aucOf(right, offending)}, and wrong ${aucOf(right, wrong)}`,
  );
  console.log(`  ${(process.cpuUsage(started).user / 1e6).toFixed(0)} core-seconds`);
}
await workspace.close();
