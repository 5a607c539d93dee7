import type { Job } from "./job.js";
import type { Result } from "./save.js";

/** Takes jobs and gives back results: in this process, or through Redis. */
export interface Queue {
  /** How many jobs to keep under way. */
  width: number;
  submit(job: Job, order: number): Promise<Result>;
  /** What keeps jobs from being done just now. */
  trouble?(): string | undefined;
  close(): Promise<void>;
}
