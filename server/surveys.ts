// Has the corpus surveyed in the background while pages are served.

import { remembered } from "../common/collections.js";
import { messageOf } from "../common/errors.js";
import { inTime } from "../common/in-time.js";
import { lastSurvey, type Survey, type Surveyed, surveyed } from "../runs/domain/survey.js";
import type { Site } from "./site.js";

interface Work {
  percent: number;
  done: Promise<unknown>;
  /** Set once it has failed, and told to the next page. */
  failure?: string;
}

export interface SurveyState<Result> extends Partial<Surveyed<Result>> {
  /** Set while it is being made, for the first time or again. */
  reading?: { percent: number };
  failure?: string;
}

const underWay = new WeakMap<Site, Map<string, Work>>();
const workOf = (site: Site): Map<string, Work> => remembered(underWay, site, () => new Map());

export const isSurveying = (site: Site, { name }: Survey<unknown>): boolean => workOf(site).has(name);

function begin(site: Site, survey: Survey<unknown>): Work {
  const progress = (share: number): void => {
    work.percent = Math.floor(100 * share);
  };
  const work: Work = {
    percent: 0,
    done: surveyed(site.workspace, survey, { signal: site.closing, progress }).then(
      () => workOf(site).delete(survey.name),
      (error) => Object.assign(work, { failure: messageOf(error) }),
    ),
  };
  return work;
}

/** The last result. Where that is missing or out of date, a new one is begun, and waited for as long as `patienceMs`. */
export async function surveyState<Result>(
  site: Site,
  survey: Survey<Result>,
  patienceMs = 0,
): Promise<SurveyState<Result>> {
  const last = lastSurvey(site.workspace, survey);
  if (last?.isCurrent) return last;
  const all = workOf(site);
  const isNew = !all.has(survey.name);
  const work = remembered(all, survey.name, () => begin(site, survey));
  if (isNew && !last && patienceMs) await inTime(work.done, patienceMs);
  if (work.failure) all.delete(survey.name);
  const reading = all.has(survey.name) ? { percent: work.percent } : undefined;
  return { ...(last ?? lastSurvey(site.workspace, survey)), reading, failure: work.failure };
}
