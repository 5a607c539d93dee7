import { readStarter } from "../../formats/starter.js";
import { cloneSense } from "../../lexicon/clone.js";
import { narrowed, withNewConcept } from "../../lexicon/derive.js";
import type { Knowledge } from "../../lexicon/knowledge.js";
import type { Addition, LearnedSense } from "../../lexicon/lab-sense.js";
import { noteStarterCorpus } from "../../lexicon/store/base.js";
import { saveEntry } from "../../review/save-entry.js";
import { type ImportOptions, importKnowledge } from "../../review/sharing/import.js";
import { executeRun } from "../../runs/execute.js";
import { reportOf, tasksOf } from "../../runs/report.js";
import { createRun, type TaskRequest } from "../../runs/store.js";
import { Environment, Workspace } from "../../workspace.js";
import { file, folder, later } from "./cleanup.js";

class TestWorkspace extends Workspace {
  import(knowledge: Knowledge, options?: ImportOptions) {
    return importKnowledge(this.lexicon, knowledge, options);
  }
}

export const variablesFor = (endpoint: { url: string }) => ({
  OPENAI_BASE_URL: endpoint.url,
  OPENAI_API_KEY: "sk-secret-key",
  LEXWRIGHT_MODEL: "scripted",
});

export function emptyWorkspace(variables = {}, directory = folder()) {
  const workspace = new TestWorkspace(directory, new Environment({ LEXWRIGHT_ENCODER: "none", ...variables }));
  later(() => workspace.close());
  return workspace;
}

/** The starter lexicon, and no corpus. */
export function starterWorkspace(variables = {}) {
  const workspace = emptyWorkspace(variables);
  workspace.import(readStarter());
  noteStarterCorpus(workspace.db);
  return workspace;
}

export const addText = (workspace: Workspace, text: string, corpus = "text") =>
  workspace.corpus.add({ path: file("text.txt", text), name: "text.txt" }, { corpus }, () => {});

export function pending(
  workspace: Workspace,
  seed: string,
  pattern: string,
  score = 0.8,
  derive = (clone: LearnedSense) => clone,
) {
  const clone = derive(cloneSense(workspace.lexicon.get(seed), pattern));
  const body = {
    ...clone,
    EX: `They ${pattern} it.`,
    PROVENANCE: { ...clone.PROVENANCE, score, model: "scripted", path: "llm" },
  };
  return saveEntry(workspace.lexicon, { status: "pending", reason: "", body });
}

export const pendingNarrower = (
  workspace: Workspace,
  seed: string,
  pattern: string,
  property: string,
  filler: Addition["filler"],
) => pending(workspace, seed, pattern, 0.8, (clone) => narrowed(clone, { property, filler }));

export const pendingConcept = (
  workspace: Workspace,
  pattern: string,
  parent: string,
  name = pattern,
  definition = `what a ${pattern} is`,
) => pending(workspace, "SOFA-N1", pattern, 0.8, (clone) => withNewConcept(clone, { name, parent, definition }));

/** "verba up", "verbb up" and so on. */
export const madeUp = (index: number) =>
  `verb${[...index.toString(26)].map((digit) => String.fromCharCode(97 + Number.parseInt(digit, 26))).join("")} up`;

export async function run(workspace: Workspace, requests: (string | TaskRequest)[], settings = {}) {
  const tasks = requests.map((request) => (typeof request === "string" ? { seed: request } : request));
  const id = createRun(workspace.db, tasks, workspace.environment.runSettings(settings));
  await executeRun(workspace, id);
  const [first] = tasksOf(workspace.db, id);
  const candidates = Object.fromEntries(
    (first?.outcome?.candidates ?? []).map((candidate) => [candidate.mwe, candidate]),
  );
  return { id, report: reportOf(workspace.db, id), candidates, error: first?.error };
}
