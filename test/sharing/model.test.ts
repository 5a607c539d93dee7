// Two engineers and one folder, doing anything in any order. docs/architecture.md states the invariants.
import fc from "fast-check";
import { expect, test } from "vitest";
import { UserError } from "../../common/errors.js";
import { filesIn, readLeia } from "../../formats/leia-read.js";
import { listClashes } from "../../lexicon/store/clashes.js";
import { listFaults } from "../../lexicon/store/faults.js";
import { rebuildIndexes } from "../../lexicon/store/indexes.js";
import { conceptsMentioning, sensesMentioning } from "../../lexicon/store/mentions.js";
import { changeConcept } from "../../review/concept-changes.js";
import { planMerge, planRename, planRetirement } from "../../review/concept-plans.js";
import { setConcept } from "../../review/concepts.js";
import { decide } from "../../review/decisions.js";
import { retireSense } from "../../review/edit.js";
import { entriesWith } from "../../review/entries.js";
import { saveEntry } from "../../review/save-entry.js";
import { setSenses } from "../../review/set-from-file.js";
import { chooseVersion } from "../../review/sharing/clashes.js";
import { concept } from "../editing/support.js";
import { cleanUp } from "../support/cleanup.js";
import { knowledgeFolder } from "../support/knowledge.js";
import { byHand, copyOf, engineer, sense } from "./support.js";

const RUNS = Number(process.env.MODEL_RUNS ?? 60);
const SEED = Number(process.env.MODEL_SEED ?? 20);
const PARTICLES = ["on", "in", "up", "over", "back", "down", "off", "out", "away", "around"];

/** Numbers change, so the model knows a sense by a mark in a field of its own, and a concept by its name. */
const nameOf = (body) => body.MARK ?? body.name;
const isPlain = ({ MARK, LEARNED }) => MARK && !LEARNED;
const byName = ({ senses, concepts }) =>
  Object.fromEntries([...senses.filter(({ MARK }) => MARK), ...concepts].map((body) => [nameOf(body), body]));
const stateOf = ({ lexicon }) => byName({ senses: lexicon.bodies(), concepts: lexicon.ontology.all() });

const isNeeded = ({ lexicon }, name) =>
  name.startsWith("@") &&
  [sensesMentioning, conceptsMentioning].some((find) => find(lexicon, name.slice(1)).length > 0);

const withoutPending = (state) => Object.fromEntries(Object.entries(state).filter(([, { LEARNED }]) => !LEARNED));

const FIELDS = ["exists", "DEF", "EX", "def"];
const valueIn = (body, field) => (field === "exists" ? !!body && !body.LEARNED : body?.[field]);

/** A change that was acknowledged. It stands until it is undone, or until someone who sees it changes it on purpose. */
class Model {
  promises = [];
  undone = [];
  withdrawn = new Set();
  /** The things on which someone has settled a clash, and so may have chosen what was undone later. */
  chosen = new Set();
  made = 0;
  learned = 0;

  constructor(
    readonly people,
    readonly folder,
  ) {}

  /** Does something that is a decision, and notes what it changed and which earlier changes that overrode. */
  decide(person, act) {
    const before = stateOf(person);
    const decision = act();
    const after = stateOf(person);
    for (const name of new Set([...Object.keys(before), ...Object.keys(after)])) {
      const [old, now] = [before[name], after[name]];
      const fields = old && now ? FIELDS.filter((field) => valueIn(old, field) !== valueIn(now, field)) : ["exists"];
      for (const field of fields) {
        this.override(person, decision, name, old, now ? [field] : FIELDS);
        this.promises.push({
          person,
          decision,
          name,
          field,
          from: valueIn(old, field),
          value: valueIn(now, field),
          overriddenBy: [],
        });
      }
    }
    person.decisions.push(decision);
  }

  override(person, decision, name, seen, fields) {
    for (const promise of this.promises)
      if (promise.name === name && fields.includes(promise.field) && promise.value === valueIn(seen, promise.field))
        promise.overriddenBy.push(`${person.who} ${decision}`);
  }

  undo(person, decision) {
    const before = stateOf(person);
    person.undo(decision);
    const after = stateOf(person);
    const taken = this.promises.filter((one) => one.person === person && one.decision === decision);
    for (const { name, field, value } of taken)
      if (value === valueIn(before[name], field))
        expect(valueIn(after[name], field), `undo of ${name}`).not.toBe(value);
    this.undone.push(...taken);
    this.promises = this.promises.filter((one) => !taken.includes(one));
    this.withdrawn.add(`${person.who} ${decision}`);
    // To undo a sense's creation takes along what others had done to it.
    for (const name of Object.keys(before)) if (!after[name]) this.override(person, "undo", name, before[name], FIELDS);
    person.decisions = person.decisions.filter((one) => one !== decision);
  }

  get standing() {
    return this.promises.filter(({ overriddenBy }) => overriddenBy.length === 0);
  }

  /** Whoever made a change still has it, or is shown a clash on it. */
  checkKept() {
    for (const person of this.people) {
      const state = stateOf(person);
      // A concept that has gone comes back if a colleague has meanwhile made something that needs it.
      for (const name of Object.keys(state).filter((name) => isNeeded(person, name)))
        this.override({ who: "need" }, 0, name, undefined, ["exists"]);
      for (const { name, field, value } of this.standing.filter((one) => one.person === person))
        expect(valueIn(state[name], field), `${person.who}'s ${field} of ${name}`).toBe(value);
    }
  }

  choose(person, clash, side) {
    const mine = clash.kind === "sense" ? person.sense(clash.id) : person.lexicon.ontology.find(clash.id);
    const decision = chooseVersion(person.lexicon, person.who, clash, side);
    const lost = side === "mine" ? clash.theirs : mine;
    const name = nameOf(mine ?? clash.theirs ?? {});
    this.chosen.add(name);
    this.override(person, decision, name, lost, clash.fields.includes("(all)") || !mine ? FIELDS : clash.fields);
    return decision;
  }
}

const pick = (items, at) => items[at % items.length];
const sensesOf = (person) =>
  person.lexicon
    .bodies()
    .filter(isPlain)
    .sort((a, b) => a.MARK.localeCompare(b.MARK));

/** A refusal must change nothing. */
function refusable(model, act) {
  const snapshot = () => [...model.people.map(stateOf), filesIn(model.folder)];
  const before = snapshot();
  try {
    act();
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    expect(snapshot()).toEqual(before);
  }
}

/** The concepts that constrain the senses. */
const changeable = ({ lexicon }) =>
  lexicon.ontology
    .all()
    .flatMap(({ name }) => (/FIRM|NEW/.test(name) ? name.slice(1) : []))
    .sort();

const changingConcept = (plan) => (model, person, at, other) => {
  const [name, next] = [at, at + other + 1].map((place) => pick(changeable(person), place));
  const { lexicon, who } = person;
  if (name) model.decide(person, () => changeConcept(lexicon, who, () => plan(lexicon, name, next, model)).decision);
};

const ACTIONS = {
  rename: changingConcept((lexicon, name, _, model) => planRename(lexicon, name, `NEW${++model.made}`)),
  merge: changingConcept(planMerge),
  retireConcept: changingConcept((lexicon, name) => planRetirement(lexicon, name)),
  edit(model, person, at, other) {
    const body = pick(sensesOf(person), at);
    const field = pick(["DEF", "EX"], other);
    if (body) model.decide(person, () => person.force({ ...body, [field]: `text ${++model.made}` }));
  },
  /** Goes back from a shared wording to the lab's, which the colleague has had before. */
  revert(model, person, at) {
    const filed = byName(readLeia(model.folder));
    // To a colleague who has changed the lab's wording meanwhile, going back to it is no change at all.
    const isRivalled = ({ MARK, DEF }) =>
      model.promises.some(
        ({ name, from, value }) => name === MARK && (value === false || (from === "first" && value !== DEF)),
      );
    const canGoBack = (body) =>
      body.MARK.startsWith("lab") && body.DEF !== "first" && body.DEF === filed[body.MARK]?.DEF && !isRivalled(body);
    const body = pick(sensesOf(person).filter(canGoBack), at);
    if (body) model.decide(person, () => person.force({ ...body, DEF: "first" }));
  },
  create(model, person, at) {
    const name = `@NEW${++model.made}`;
    model.decide(person, () => setConcept(person.lexicon, person.who, concept(name.slice(1), ["OBJECT"])));
    const body = { ...sense("", name.slice(1)), WORD: pick(["BRING", "FETCH"], at), MARK: `own${model.made}` };
    model.decide(person, () => person.set(body).decision);
  },
  /** Builds on a new concept, which may be the colleague's. */
  build(model, person, at) {
    const parent = pick(
      person.lexicon.ontology.all().filter(({ name }) => /NEW/.test(name)),
      at,
    );
    const child = parent && concept(`NEW${++model.made}`, [parent.name.slice(1)]);
    if (child) model.decide(person, () => setConcept(person.lexicon, person.who, child));
  },
  concept(model, person, at) {
    const body = pick(
      person.lexicon.ontology.all().filter(({ name }) => /FIRM|NEW/.test(name)),
      at,
    );
    if (body)
      model.decide(person, () => setConcept(person.lexicon, person.who, { ...body, def: `text ${++model.made}` }));
  },
  learn(model, person) {
    const seed = sensesOf(person).find(({ MARK }) => MARK.startsWith("lab"));
    const particle = PARTICLES[model.learned++];
    if (!seed || !particle) return;
    const entry = person.learn(`bring ${particle}`, seed.SENSE);
    saveEntry(person.lexicon, { ...entry, body: { ...entry.body, MARK: `entry${++model.made}` } }, entry.id);
  },
  approve(model, person, at) {
    const entry = pick(entriesWith(person.db, ["pending"]), at);
    if (entry) model.decide(person, () => decide(person.lexicon, person.who, "approve", [{ id: entry.id }]));
  },
  retire(model, person, at) {
    const body = pick(sensesOf(person), at);
    if (body) model.decide(person, () => retireSense(person.lexicon, person.who, body.SENSE));
  },
  undo(model, person, at) {
    const decision = person.decisions.at(-1 - (at % 2));
    if (decision) model.undo(person, decision);
  },
  export: (model, person) => person.export(model.folder),
  import: (model, person) => person.import(model.folder, { isConfirmed: true }),
  /** Someone without Lexwright edits a file. */
  byHand(model, _, at, other) {
    const body = pick(readLeia(model.folder).senses.filter(isPlain), at);
    if (!body) return;
    const [field, value, name] = [pick(["DEF", "EX"], other), `text ${++model.made}`, body.MARK];
    byHand(model.folder, body.SENSE, { [field]: value });
    model.override({ who: "hand" }, 0, name, body, [field]);
    model.promises.push({ name, field, from: body[field], value, overriddenBy: [] });
  },
  sendChanged(model, person) {
    const patch = person.patch();
    if (filesIn(patch).size > 0) model.people.find((other) => other !== person).import(patch, { isConfirmed: true });
  },
  /** Keeps a copy of the folder that the person has just imported, and imports the copy kept before. */
  oldCopy(model, person) {
    if (person.copy) expect(person.import(copyOf(person.copy)).decision, "an old copy").toBeNull();
    person.import(model.folder, { isConfirmed: true });
    person.copy = copyOf(model.folder);
  },
  undoneImport(model, person) {
    const before = [stateOf(person), listClashes(person.db)];
    const { decision } = person.import(model.folder, { isConfirmed: true });
    if (decision) person.undo(decision);
    expect([stateOf(person), listClashes(person.db)]).toEqual(before);
  },
  choose(model, person, at, other) {
    const clash = pick(listClashes(person.db), at);
    if (clash) model.choose(person, clash, pick(["mine", "imported"], other));
  },
};
const WEIGHTED = [
  ...Object.keys(ACTIONS),
  "edit",
  "revert",
  "export",
  "export",
  "export",
  "import",
  "import",
  "import",
  "undo",
];

const indexesOf = ({ db }) =>
  ["senses", "expressions", "seeds", "mentions", "catalogue"].map((table) =>
    db.all(`SELECT * FROM ${table} ORDER BY 1, 2, 3`),
  );

function exchangeFully(model, side) {
  for (let round = 0; round < 3; round++)
    for (const person of model.people) {
      person.import(model.folder, { isConfirmed: true });
      model.checkKept();
      for (const clash of listClashes(person.db)) model.choose(person, clash, person.who === "ada" ? side : "imported");
      person.export(model.folder);
    }
  for (const person of model.people) person.import(model.folder, { isConfirmed: true });
}

function play(steps, side) {
  const marked = (id, constraint) => sense(id, constraint, { MARK: `lab ${id}`, DEF: "first" });
  const folder = knowledgeFolder([
    marked("EMPLOY-V1", "FIRM"),
    marked("BRING-V1", "BOSS"),
    marked("BRING-V2", "HUMAN"),
  ]);
  const people = ["ada", "bo"].map((who) => {
    const person = { ...engineer(folder, who), decisions: [] };
    return Object.assign(person, { force: (body) => setSenses(person.lexicon, who, [body], { force: true }).decision });
  });
  const model = new Model(people, folder);
  for (const [action, who, at, other] of steps) {
    refusable(model, () => ACTIONS[action](model, people[who], at, other));
    model.checkKept();
  }
  exchangeFully(model, side);

  const agreed = byName(readLeia(folder));
  for (const person of people) {
    expect(withoutPending(stateOf(person)), `${person.who} and the folder`).toEqual(withoutPending(agreed));
    expect(listClashes(person.db)).toEqual([]);
    expect(listFaults(person.db).filter(({ code }) => code !== "duplicate")).toEqual([]);
    const kept = indexesOf(person);
    rebuildIndexes(person.lexicon, person.lexicon.bodies());
    expect(kept).toEqual(indexesOf(person));
  }
  model.checkKept();
  const revived = model.promises.filter(
    ({ name, overriddenBy }) => !model.chosen.has(name) && overriddenBy.every((by) => model.withdrawn.has(by)),
  );
  for (const { name, field, value } of revived) expect(valueIn(agreed[name], field), `${field} of ${name}`).toBe(value);
  // A colleague's undo may put back a wording that its author has undone meanwhile.
  const wasBuiltOn = (name, text) =>
    model.undone.some((one) => one.name === name && (one.from === text || one.value === false));
  const undoneTexts = model.undone.filter(
    ({ name, value }) => /^text/.test(value) && !model.chosen.has(name) && !wasBuiltOn(name, value),
  );
  for (const { name, field, value } of undoneTexts)
    expect(valueIn(agreed[name], field), `undone ${name}`).not.toBe(value);
}

/** Each step is an action, who takes it, and the two numbers by which it picks. */
const stepsIn = (text) => text.split(", ").map((step) => step.split(" ").map((part, at) => (at ? Number(part) : part)));

test.each([
  [
    "an edit that a settled clash rests on is undone",
    "edit 0 3 1, retire 1 0 0, create 0 3 1, sendChanged 1 3 1, retire 0 4 1, choose 0 5 0, undo 0 0 1",
  ],
  [
    "a sense comes back under a third number",
    "create 1 0 1, create 0 2 1, export 0 0 0, edit 0 6 1, undo 0 4 1, learn 1 1 1, sendChanged 1 5 1, build 0 0 1, oldCopy 1 2 1, undo 0 3 0",
  ],
  [
    "an edit that reached the folder by way of a colleague is taken back",
    "edit 1 0 0, sendChanged 1 2 0, export 0 2 1, revert 1 6 1, byHand 0 6 0",
  ],
  [
    "a new sense is reworded and its concept merged",
    "create 1 3 1, export 1 4 0, byHand 0 3 0, edit 1 7 0, import 0 4 1, merge 0 5 0",
  ],
  [
    "such a sense is sent as a part",
    "create 0 7 0, export 0 3 0, retire 0 0 0, edit 0 5 0, merge 0 3 0, import 1 5 0, sendChanged 0 2 1",
  ],
])("nothing is lost when %s", (_, steps) => play(stepsIn(steps), "imported"), 30_000);

test(
  "no acknowledged change is lost, and a full exchange leaves all sides agreed",
  async () => {
    const step = fc.tuple(fc.constantFrom(...WEIGHTED), fc.nat(1), fc.nat(7), fc.nat(1));
    const steps = fc.array(step, { minLength: 1, maxLength: 45, size: "max" });
    await fc.assert(
      fc.asyncProperty(steps, fc.constantFrom("mine", "imported"), async (played, side) => {
        try {
          play(played, side);
        } finally {
          await cleanUp();
        }
      }),
      { numRuns: RUNS, seed: SEED },
    );
  },
  5000 * RUNS,
);
