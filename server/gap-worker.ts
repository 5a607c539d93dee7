// The thread on which the screen of a gap looks things up in the lexicon. Its indexes take seconds to build.
import { libraryOf } from "../runs/library.js";
import type { SharedLibrary } from "../runs/task-library.js";
import { Workspace } from "../workspace.js";

export interface LookUp {
  directory: string;
  /** The indexes are built again when this changes. */
  version: string;
  method: string;
  values: unknown[];
}

let workspace: Workspace | undefined;
let kept: { version: string; library: SharedLibrary } | undefined;

export default function lookUp({ directory, version, method, values }: LookUp): unknown {
  workspace ??= new Workspace(directory);
  workspace.lexicon.refresh();
  if (kept?.version !== version) kept = { version, library: libraryOf(workspace) };
  return Reflect.apply(Reflect.get(kept.library, method), undefined, values);
}
