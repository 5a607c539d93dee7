// The invariants of an entry's life, as a replay of the decisions that stand. It shares no logic with the product.
import { lotOf } from "../../review/reviews.js";

/** What happened to one entry. A new version has `status` if nobody approves it at once. */
export type Event =
  | { type: "verdict"; entry: number; who: string; verdict: string; settles: boolean; isPlain: boolean }
  | { type: "version"; entry: number; status: string; isEdit: boolean }
  | { type: "example"; entry: number }
  | { type: "rules"; approvals: number; sample: number };

export interface Logged {
  /** Undefined for what a run did. */
  decision?: number;
  action: string;
  events: Event[];
  isUndone?: boolean;
}

class Life {
  base = "withdrawn";
  /** Each person's verdict, with the mildest rules since. */
  verdicts = new Map();
  final?: string;

  constructor(readonly id: number) {}

  get sides() {
    return new Set([...this.verdicts.values()].map(({ verdict }) => verdict));
  }
  get isDisputed() {
    return this.sides.size === 2;
  }
  get sole() {
    return this.verdicts.size === 1 && !this.final ? [...this.verdicts.values()][0] : undefined;
  }
  get status() {
    if (this.verdicts.size === 0) return this.base;
    if (this.isDisputed || this.first) return "pending";
    return this.sides.has("approve") ? "approved" : "rejected";
  }
  get isSampled() {
    return !!this.sole?.isPlain && !this.sole.settles && lotOf(this.id) < this.sole.sample;
  }
  /** The person whose verdict waits for a second. */
  get first() {
    const { sole } = this;
    return this.isSampled || (sole?.verdict === "approve" && sole.approvals === 2) ? sole.who : undefined;
  }
  queueFor(who: string) {
    if (this.isDisputed) return "disputed";
    if (this.first && this.first !== who) return "second-review";
    return this.first ? "awaiting-others" : this.status;
  }

  judge({ who, verdict, settles, isPlain }, rules) {
    if (settles && this.isDisputed) this.final = verdict;
    else if (this.final !== verdict) this.final = undefined;
    const own = this.verdicts.get(who);
    const { approvals, sample } = own?.verdict === verdict && !own.isOld ? own : rules;
    this.verdicts.delete(who);
    for (const other of [...this.verdicts.values()])
      if (settles && other.verdict !== verdict) this.verdicts.delete(other.who);
    this.verdicts.set(who, { who, verdict, settles, isPlain, approvals, sample });
    if (!this.isDisputed)
      for (const other of [...this.verdicts.values()]) if (other.isOld) this.verdicts.delete(other.who);
  }

  renew({ status, isEdit }) {
    if (isEdit && this.isDisputed) for (const verdict of this.verdicts.values()) verdict.isOld = true;
    else this.verdicts.clear();
    Object.assign(this, { base: status, final: undefined });
  }
}

export function replay(log: Logged[], startRules) {
  let rules = startRules;
  const lives = new Map<number, Life>();
  const lifeOf = (id: number): Life => lives.get(id) ?? lives.set(id, new Life(id)).get(id);
  for (const event of log.flatMap(({ events, isUndone }) => (isUndone ? [] : events))) {
    if (event.type === "verdict") lifeOf(event.entry).judge(event, rules);
    if (event.type === "version") lifeOf(event.entry).renew(event);
    if (event.type !== "rules") continue;
    rules = { approvals: event.approvals, sample: event.sample };
    for (const held of [...lives.values()].flatMap(({ verdicts }) => [...verdicts.values()]))
      for (const rule of ["approvals", "sample"]) held[rule] = Math.min(held[rule], rules[rule]);
  }
  return { rules, lifeOf };
}
