import { rescoreQueue } from "../../experience/queue.js";
import { learnedIn } from "../../experience/style.js";
import { decide } from "../../review/decisions.js";
import { pending } from "../support/workspace.js";

export const SEEDS = ["HIRE-V1", "POSTPONE-V1", "EMPLOY-V3"];
export const WITH_BODY_PARTS = ["give X a hand", "keep an eye on X", "lay a finger on X", "turn one's back on X"];
export const PLAIN = ["take on X", "bring in X", "put off X", "hold over X", "sign up X", "call in X"];

export const learned = async ({ db, memory }) => learnedIn(db, await memory.read());

export const rescore = async (workspace, options) =>
  rescoreQueue(workspace.db, (await learned(workspace)).style, options);

/** Makes an entry of each pattern, for each seed in turn, and decides on it. */
export const decideOn = (workspace, verdict, patterns, reason = "") =>
  patterns.map((pattern, at) =>
    decide(workspace.lexicon, "ada", verdict, [pending(workspace, SEEDS[at % SEEDS.length], pattern, 0.9)], reason),
  );
