// Three reviewers, any rules and random steps, against the invariants of an entry's life in docs/architecture.md.
import fc from "fast-check";
import { expect, test } from "vitest";
import { UserError } from "../../common/errors.js";
import { cloneSense } from "../../lexicon/clone.js";
import { agreementOf } from "../../review/agreement.js";
import { decisionShownTo } from "../../review/blind.js";
import { decide, review, setPolicy } from "../../review/decisions.js";
import { editEntry } from "../../review/edit.js";
import { getEntry } from "../../review/entries.js";
import { saveFinding } from "../../review/evidence.js";
import { changesOf, findDecision, history } from "../../review/history.js";
import { moveEntry } from "../../review/move.js";
import { countEntries, QUEUES, queueOf, reviewPage } from "../../review/queue.js";
import { enrol } from "../../review/reviewers.js";
import { policyOf } from "../../review/rules.js";
import { undo } from "../../review/undo.js";
import { madeUp, starterWorkspace } from "../support/workspace.js";
import { type Event, type Logged, replay } from "./life-model.js";

const { db, lexicon } = starterWorkspace();
const SEEDS = ["EMPLOY-V3", "VISIT-V1"];
const NAMES = ["Ada", "Bo", "Cy"];
const PATTERNS = [0, 1].map((at) => `${madeUp(at)} X`);

const rules = fc.record({ approvals: fc.constantFrom(1, 2), sample: fc.constantFrom(0, 50, 100) });
const KINDS = { verdict: 8, screen: 2, edit: 2, example: 1, restore: 1, move: 2, undo: 4, run: 2, rules: 2 };
const step = fc.record({
  kind: fc.constantFrom(...Object.entries(KINDS).flatMap(([kind, weight]) => Array(weight).fill(kind))),
  who: fc.constantFrom(...NAMES),
  shouts: fc.boolean(),
  yes: fc.boolean(),
  pick: fc.nat(99),
  rules,
});

/** How often the random steps reached each case that matters. */
const reached = new Map<string, number>();
const reach = (name: string) => reached.set(name, (reached.get(name) ?? 0) + 1);

class Team {
  log: Logged[] = [];
  ids: number[] = [];
  private edits = 0;

  constructor(private readonly start) {
    for (const name of NAMES) enrol(db, name);
    setPolicy(lexicon, start, "Ada");
    for (const pick of [0, 1]) this.run({ pick, yes: pick === 0 });
  }

  get model() {
    return replay(this.log, this.start);
  }
  private entry = (pick: number) => this.ids[pick % this.ids.length];
  private standingOn = (entry: number) =>
    this.log.filter(
      ({ decision, isUndone, events }) => decision && !isUndone && events.some((it) => it.entry === entry),
    );
  private note(action: string, decision: number | undefined, ...events: Event[]) {
    if (decision) this.log.push({ action, decision, events });
  }
  private said(entry: number, who: string, yes: boolean): Event {
    const { isDisputed: settles, status } = this.model.lifeOf(entry);
    if (settles) reach("a dispute is settled");
    return { type: "verdict", entry, who, verdict: yes ? "approve" : "reject", settles, isPlain: status === "pending" };
  }

  run({ pick, yes }) {
    const clone = cloneSense(lexicon.get(SEEDS[(pick >> 1) % 2]), PATTERNS[pick % 2]);
    const body = { ...clone, PROVENANCE: { ...clone.PROVENANCE, model: "scripted", score: pick / 100 } };
    const before = new Map(this.ids.map((id) => [id, getEntry(db, id)]));
    const status = yes ? "pending" : "worth-a-look";
    const { entry } = saveFinding(lexicon, { status, reason: "", body, run: 1, task: "", evidence: {} });
    if (!before.has(entry.id)) this.ids.push(entry.id);
    if (this.standingOn(entry.id).length) return expect(entry).toEqual(before.get(entry.id));
    if (before.get(entry.id)?.status === "withdrawn") reach("a run finds a withdrawn entry");
    const kept = this.model.lifeOf(entry.id).status === "pending" ? "pending" : status;
    this.log.push({ action: "run", events: [{ type: "version", entry: entry.id, status: kept, isEdit: false }] });
  }

  verdict({ pick, yes, who, typed }) {
    const id = this.entry(pick);
    const event = this.said(id, who, yes);
    this.note("verdict", decide(lexicon, typed, event.verdict, [{ id }], yes ? "" : "No."), event);
  }

  screen({ pick, who, typed }) {
    const events = this.ids.map((id, at) => this.said(id, who, !!((pick >> at) % 2)));
    const marks = events.map(({ entry, verdict }) => ({ id: entry, verdict }));
    this.note("verdict", review(lexicon, typed, marks), ...events);
  }

  edit({ pick, yes, who, typed }) {
    const entry = this.entry(pick);
    const life = this.model.lifeOf(entry);
    if (life.isDisputed) reach("a disputed entry is edited");
    const events: Event[] = [{ type: "version", entry, status: life.status, isEdit: true }];
    if (yes || life.status === "approved") events.push({ ...this.said(entry, who, true), isPlain: false });
    const fields = { definition: `wording ${this.edits++}` };
    this.note("edit", editEntry(lexicon, typed, { id: entry }, fields, { approve: yes }), ...events);
  }

  example({ pick, typed }) {
    const entry = this.entry(pick);
    const fields = { examples: `Example ${this.edits++}.` };
    this.note("example", editEntry(lexicon, typed, { id: entry }, fields), { type: "example", entry });
  }

  restore({ pick, typed }) {
    const entry = this.entry(pick);
    const decision = decide(lexicon, typed, "restore", [{ id: entry }]);
    this.note("restore", decision, { type: "version", entry, status: "pending", isEdit: false });
  }

  move({ pick, who, typed }) {
    const id = this.entry(pick);
    const rejection = { ...this.said(id, who, false), isPlain: false };
    if (this.model.lifeOf(id).verdicts.get(who)?.verdict === "reject") rejection.settles = false;
    const target = SEEDS.find((seed) => seed !== getEntry(db, id).seed);
    try {
      const { decision, entry } = moveEntry(lexicon, typed, { id }, target);
      if (!this.ids.includes(entry)) this.ids.push(entry);
      this.note("move", decision, rejection, { type: "version", entry, status: "pending", isEdit: false });
    } catch (error) {
      expect(error.message).toMatch(/in that meaning already/);
    }
  }

  rules({ rules, typed }) {
    this.note("rules", setPolicy(lexicon, rules, typed), { type: "rules", ...rules });
  }

  /** Verdicts can be undone in any order, and so can rules. Anything else waits for what came after it. */
  undo({ pick, yes, typed }) {
    const standing = this.log.filter(({ decision, isUndone }) => decision && !isUndone);
    const logged = yes ? standing.at(-1) : standing[pick % standing.length];
    if (!logged) return;
    const isBlocked = logged.events
      .flatMap(({ entry }) => (entry ? this.standingOn(entry) : []))
      .some(
        ({ decision, action }) => decision > logged.decision && (action !== "verdict" || logged.action !== "verdict"),
      );
    if (isBlocked) return expect(() => undo(lexicon, typed, logged.decision)).toThrow(UserError);
    undo(lexicon, typed, logged.decision);
    logged.isUndone = true;
    reach(`undo of ${logged.action}`);
  }
}

function checkEntry(team: Team, id: number) {
  const [life, entry] = [team.model.lifeOf(id), getEntry(db, id)];
  expect(entry.status).toBe(life.status);
  const inLexicon = entry.sense ? lexicon.find(entry.sense)?.json : undefined;
  expect(inLexicon).toEqual(["pending", "approved"].includes(life.status) ? entry.body : undefined);
  expect(!entry.body.LEARNED).toBe(life.status === "approved");
  const credited = life.status === "approved" ? [...life.verdicts.keys()].join(", ") : undefined;
  expect(entry.body.PROVENANCE.approvedBy).toBe(credited);
}

function checkView(team: Team, reviewer: string) {
  const { lifeOf } = team.model;
  const listed = QUEUES.flatMap((status) => {
    const filter = { status, reviewer, sort: "score" } as const;
    const entries = reviewPage(db, filter, 99);
    expect(countEntries(db, filter)).toBe(entries.length);
    for (const entry of entries) expect(queueOf(db, reviewer, entry)).toBe(status);
    return entries.map(({ id }) => `${id} ${status}`);
  });
  const wanted = team.ids.map((id) => `${id} ${lifeOf(id).queueFor(reviewer)}`);
  expect(listed.sort()).toEqual(wanted.filter((line) => !line.endsWith("withdrawn")).sort());

  const hidden = team.ids.filter((id) => lifeOf(id).queueFor(reviewer) === "second-review");
  const latest = new Map();
  for (const { decision, events, isUndone } of team.log)
    for (const { entry, who, verdict } of isUndone ? [] : events.filter(({ type }) => type === "verdict")) {
      if (!hidden.includes(entry)) latest.set(`${who} ${entry}`, `${who} ${verdict}`);
      else
        expect(decisionShownTo(db, reviewer, findDecision(db, decision))).toMatchObject({
          action: "review",
          reason: "",
        });
    }
  const { reviewers, pairs } = agreementOf(db, reviewer);
  const counted = reviewers.flatMap(({ who, approved, rejected }) => [
    ...Array(approved).fill(`${who} approve`),
    ...Array(rejected).fill(`${who} reject`),
  ]);
  expect(counted.sort()).toEqual([...latest.values()].sort());
  for (const { entries, agreed, blind } of pairs) expect(Math.max(agreed, blind, 1)).toBeLessThanOrEqual(entries);
}

/** All that an undo has to put back. A sense number may be another, and a withdrawn entry is as good as none. */
const snapshot = ({ ids }: Team) => ({
  entries: ids
    .map((id) => getEntry(db, id))
    .flatMap(({ id, status, reason, body }) =>
      status === "withdrawn" ? [] : [id, status, reason, { ...body, SENSE: "" }],
    ),
  open: db.all("SELECT * FROM open_reviews"),
  agreement: agreementOf(db),
  rules: policyOf(db),
});

const TABLES = db.column<string>("SELECT name FROM sqlite_schema WHERE type = 'table'");
/** Only these say what a verdict was. The large ones hold the starter lexicon, of which `revisions` has every change. */
const UNSEEN = ["decisions", "reviews", "files", "senses", "concepts", "isa", "mentions", "catalogue", "expressions"];

/** All that is stored but the record of verdicts, and what a person is shown of that record. */
const seenBy = (reviewer: string) => ({
  tables: TABLES.filter((name) => !UNSEEN.includes(name)).map((name) => db.all(`SELECT * FROM ${name}`)),
  history: history(db, 99).map((decision) => ({ ...decisionShownTo(db, reviewer, decision), at: "" })),
  agreement: agreementOf(db, reviewer),
});

/** Gives each verdict in turn, and takes it back. Where one is drawn for the sample, the others see the same. */
function checkBlindness(team: Team, step) {
  const [id, logged] = [team.ids[step.pick % team.ids.length], team.log.length];
  const [approved, rejected] = [true, false].map((yes) =>
    lexicon.tryOut(() => {
      team.verdict({ ...step, yes });
      const seen = team.model.lifeOf(id).isSampled && NAMES.filter((name) => name !== step.who).map(seenBy);
      team.log.length = logged;
      return JSON.stringify(seen);
    }),
  );
  if (approved !== "false") reach("a verdict is drawn for the sample");
  if (approved !== rejected) expect(JSON.parse(rejected)).toEqual(JSON.parse(approved));
}

function take(team: Team, given) {
  const step = { ...given, typed: given.shouts ? given.who.toUpperCase() : given.who };
  if (step.kind === "verdict" && !team.model.lifeOf(team.ids[step.pick % team.ids.length]).verdicts.size)
    checkBlindness(team, step);
  const [before, logged] = [snapshot(team), team.log.length];
  const statuses = new Map(team.ids.map((id) => [id, getEntry(db, id).status]));
  team[step.kind](step);
  const changed = [...statuses].flatMap(([id, status]) => (getEntry(db, id).status === status ? [] : id));
  if (step.kind !== "run" && changed.length) {
    const onRecord = changesOf(db, history(db, 1)[0].id).map(({ after }) => after.id);
    expect(onRecord).toEqual(expect.arrayContaining(changed));
  }
  if (step.kind === "run" || team.log.length === logged || step.pick % 5) return;
  team.undo({ ...step, yes: true });
  expect(snapshot(team)).toEqual(before);
}

class Discarded extends Error {}

test("an entry's status, queues, counts and agreement follow from the decisions that stand", () => {
  fc.assert(
    fc.property(rules, fc.array(step, { minLength: 10, maxLength: 30, size: "max" }), (start, steps) => {
      const work = () => {
        const team = new Team(start);
        for (const step of steps) {
          take(team, step);
          expect(policyOf(db)).toEqual(team.model.rules);
          for (const id of team.ids) checkEntry(team, id);
          for (const name of NAMES) checkView(team, name);
        }
        throw new Discarded(); // so that the next run starts with no entries
      };
      try {
        lexicon.transaction(work);
      } catch (error) {
        if (!(error instanceof Discarded)) throw error;
      }
    }),
    { numRuns: Number(process.env.MODEL_RUNS ?? 50), seed: Number(process.env.MODEL_SEED ?? 1) },
  );
  expect([...reached.keys()].sort()).toEqual([
    "a dispute is settled",
    "a disputed entry is edited",
    "a run finds a withdrawn entry",
    "a verdict is drawn for the sample",
    ...["edit", "example", "move", "restore", "rules", "verdict"].map((action) => `undo of ${action}`),
  ]);
}, 600_000);
