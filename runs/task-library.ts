import { lazy } from "../common/collections.js";
import type { Library } from "../learning/types.js";
import { bySharedWords } from "../models/likeness.js";

/** The library that all tasks of a run share. */
export interface SharedLibrary extends Library {
  /** What to tell the user, where a small model is wanted and cannot be downloaded just now. */
  whyMissing(model: "likeness" | "cloze"): Promise<string | undefined>;
}

/**
 * The library for one task. It finds out once whether each small model can be had, so that all of the task's scores are
 * of one kind. What the task has to do without is added to `notices`.
 */
export function libraryForTask(shared: SharedLibrary, notices: Set<string>): SharedLibrary {
  const lacks = (model: "likeness" | "cloze"): (() => Promise<boolean>) =>
    lazy(async () => {
      const notice = await shared.whyMissing(model);
      if (notice) notices.add(notice);
      return !!notice;
    });
  const [lacksEncoder, lacksCloze] = [lacks("likeness"), lacks("cloze")];
  const own: Partial<Library> = {
    compare: async (queries, texts) =>
      (await lacksEncoder()) ? bySharedWords(queries, texts) : shared.compare(queries, texts),
    verbsFor: async (blanks) => ((await lacksCloze()) ? undefined : shared.verbsFor?.(blanks)),
    fits: lazy(() => shared.fits()), // on a worker, each call goes through Redis
  };
  // A worker's library answers to any method without listing one, so it cannot be copied.
  return new Proxy(shared, { get: (_, name) => Reflect.get(own, name) ?? Reflect.get(shared, name) });
}
