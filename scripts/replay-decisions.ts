// Approves and rejects a workspace's entries as a file of labels says. docs/evaluation.md says what that measures.
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { parseJsonLines } from "../common/json.js";
import { labelSchema } from "../evaluation/entries.js";
import { decide } from "../review/decisions.js";
import { selectEntries } from "../review/entries.js";
import { Workspace } from "../workspace.js";

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { workspace: { type: "string" }, count: { type: "string", default: "200" } },
});
const [file = ""] = positionals;
const labels = parseJsonLines(readFileSync(file), labelSchema, file);
const workspace = new Workspace(options.workspace);

const waiting = selectEntries(workspace.db, "WHERE status IN ('pending', 'worth-a-look') ORDER BY id");
const decisions = waiting
  .flatMap(({ id, seed, pattern }) => {
    const label = labels.find((one) => one.seed === seed && one.pattern === pattern);
    return label ? [{ id, right: label.right }] : [];
  })
  .slice(0, Number(options.count));
for (const { id, right } of decisions) decide(workspace.lexicon, "replay", right ? "approve" : "reject", [{ id }]);
console.log(`Decided ${decisions.length} entries, and approved ${decisions.filter(({ right }) => right).length}.`);
await workspace.close();
