import { UserError } from "../common/errors.js";

export const senseAddress = (id: string): string => `/senses/${encodeURIComponent(id)}`;
export const conceptAddress = (name: string): string => `/concepts/${encodeURIComponent(name)}`;

export const CONFLICT = 409;

/** What a form shows above the text that was typed. An error that the user cannot mend is thrown on. */
export function problemOf(error: unknown): { status: number; problem: string } {
  if (!(error instanceof UserError)) throw error;
  const advice = error.status === CONFLICT ? " What you typed is kept below." : "";
  return { status: error.status, problem: error.message + advice };
}
