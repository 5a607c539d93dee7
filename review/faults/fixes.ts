// The one change that clears a group of faults.
import { unique } from "../../common/collections.js";
import { UserError } from "../../common/errors.js";
import { checkSense } from "../../lexicon/checks.js";
import { renamedInSense } from "../../lexicon/concept-names.js";
import { parseSense, type Sense } from "../../lexicon/sense.js";
import { spellingsOf } from "../../lexicon/spellings.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import { fateOf } from "../../lexicon/store/renamings.js";
import { CASE_ROLES, conceptName, inWords } from "../../ontology/concept.js";
import type { BulkRequest } from "../bulk/change.js";
import type { BULK_FIELDS } from "../bulk/edits.js";
import { conceptCalled, setConcept } from "../concepts.js";
import { renaming } from "../renamed-entries.js";
import type { FaultGroup } from "./causes.js";
import { countOpenFaults } from "./dismissals.js";

export interface RoleRow {
  concept: string;
  role: string;
  filler: string;
}

export interface Fix {
  /** In words: "Replace ENTREAT". */
  label: string;
  /** What joins the label to the name that it needs: "with". */
  joint?: string;
  /** What the person has to name, if anything. */
  needs?: "concept" | "role";
  /** The name that is taken where none is given. */
  usual?: string;
  change(name: string): BulkRequest | RoleRow;
}

const sensesOf = ({ things }: FaultGroup): string[] => things.flatMap(({ kind, id }) => (kind === "sense" ? id : []));

function replacingRole(group: FaultGroup, from: string, of?: string): Fix {
  const filter = { id: sensesOf(group) };
  return {
    label: `Replace ${from}`,
    joint: "with",
    needs: "role",
    change: (to) => ({ filter, edit: { action: "replace-role", from, to, of } }),
  };
}

/** The field that has each place's role, and the role that such a place mostly has. */
const PLACE_ROLES = new Map<string, { field: (typeof BULK_FIELDS)[number]; usual?: string }>([
  ["subject", { field: "subject-role", usual: "AGENT" }],
  ["object", { field: "object-role", usual: "THEME" }],
  ["place X", { field: "object-role" }],
  ["place Y", { field: "second-role" }],
  ["place Z", { field: "third-role" }],
]);

function givingPlaceRole(group: FaultGroup, place: string): Fix[] {
  const { field, usual } = PLACE_ROLES.get(place) ?? {};
  if (!field) return [];
  const change = (value: string): BulkRequest => ({
    filter: { id: sensesOf(group) },
    edit: { action: "set", field, value },
  });
  return [{ label: `Give the ${place} a role`, joint: "such as", needs: "role", usual, change }];
}

const withSynonyms = ({ json }: Sense, SYNONYMS: string[]): Sense => parseSense({ ...json, SYNONYMS });
const shareWords = (a: Sense, b: Sense): boolean => spellingsOf(a).some((words) => spellingsOf(b).includes(words));
const synonymsShared = ({ json }: Sense, other: Sense): string[] =>
  (json.SYNONYMS ?? []).filter((WORD) => shareWords(parseSense({ ...json, WORD, SYNONYMS: [] }), other));

/** Each sense keeps its own word, and the first also keeps the synonyms that both have. So no word is lost. */
function partingSynonyms(first: Sense, second: Sense): Fix[] {
  if (shareWords(withSynonyms(first, []), withSynonyms(second, []))) return [];
  const offFirst = synonymsShared(first, withSynonyms(second, []));
  const kept = withSynonyms(first, first.json.SYNONYMS?.filter((synonym) => !offFirst.includes(synonym)) ?? []);
  const removals: [string, string[]][] = [
    [first.id, offFirst],
    [second.id, synonymsShared(second, kept)],
  ];
  const synonyms = new Map(removals.filter(([, words]) => words.length > 0));
  const request: BulkRequest = { filter: { id: [...synonyms.keys()] }, edit: { action: "remove-synonyms", synonyms } };
  return [{ label: "Remove the shared synonyms", change: () => request }];
}

/** A sense can go if the other answers to all its words. */
function retiringTwin(own: Sense, other: Sense): Fix[] {
  if (!spellingsOf(own).every((words) => spellingsOf(other).includes(words))) return [];
  const request: BulkRequest = {
    filter: { id: [own.id] },
    edit: { action: "retire" },
    reason: `the same as ${other.id}`,
  };
  return [{ label: `Retire ${own.id}`, change: () => request }];
}

function partingTwins([first, second]: Sense[]): Fix[] {
  if (!first || !second) return [];
  return [...partingSynonyms(first, second), ...retiringTwin(second, first), ...retiringTwin(first, second)];
}

/** The likeliest first. There is none for a slip that each sense has made in its own way. */
export function fixesOf(lexicon: Lexicon, group: FaultGroup): Fix[] {
  const { cause } = group;
  const filter = { id: sensesOf(group) };
  if (filter.id.length === 0) return [];
  if (cause.kind === "missing") {
    const from = cause.concept;
    return [
      {
        label: `Replace ${from}`,
        joint: "with",
        needs: "concept",
        change: (to) => ({ filter, edit: { action: "replace-concept", from, to } }),
      },
    ];
  }
  if (cause.kind === "property") return [replacingRole(group, cause.property)];
  if (cause.kind === "duplicate") return partingTwins(cause.ids.flatMap((id) => lexicon.find(id) ?? []));
  if (cause.kind === "unused") return givingPlaceRole(group, cause.place);
  if (cause.kind !== "role") return [];
  const { concept, role } = cause;
  const giving: Fix = {
    label: `Give ${concept} the role ${role}`,
    joint: "filled by",
    needs: "concept",
    usual: lexicon.ontology.roots()[0],
    change: (filler) => ({ concept, role, filler }),
  };
  return [...(CASE_ROLES.includes(role) ? [giving] : []), replacingRole(group, role, concept)];
}

const SUGGESTED = 5;
const SENSES_TRIED = 10;

/**
 * What a missing concept may stand for: what became of it, what its name means as a word, what its senses' words mean in
 * other senses, and names that share a word with it. Those that have the roles of more of the senses come first.
 */
export function conceptsInPlaceOf(lexicon: Lexicon, group: FaultGroup): string[] {
  if (group.cause.kind !== "missing") return [];
  const { ontology } = lexicon;
  const name = group.cause.concept;
  const senses = sensesOf(group)
    .slice(0, SENSES_TRIED)
    .map((id) => lexicon.get(id));
  const siblings = senses
    .filter(({ meaning }) => meaning.concept === name)
    .flatMap(({ json }) => lexicon.ofWord(json.WORD).filter((other) => other.json.CAT === json.CAT));
  const meant = [...lexicon.ofExpression(inWords(name), null), ...siblings.slice(0, SUGGESTED)].filter(
    ({ meaning }) => meaning.plain,
  );
  const names = [
    fateOf(lexicon, name)?.successor ?? "",
    ...ontology.spelledLike(name),
    ...meant.map(({ meaning }) => meaning.concept),
    ...ontology
      .nearest(name, SUGGESTED)
      .filter((other) => other.split("-").some((word) => name.split("-").includes(word))),
  ];
  const faultsWith = (other: string): number =>
    senses.flatMap(({ json }) =>
      checkSense(ontology, parseSense(renamedInSense(ontology, json, renaming(name, other)))),
    ).length;
  return unique(names.filter((other) => senses.length > 0 && ontology.find(other)))
    .map((other) => ({ other, faults: faultsWith(other) }))
    .sort((a, b) => a.faults - b.faults)
    .slice(0, SUGGESTED)
    .map(({ other }) => other);
}

export interface RoleReport extends RoleRow {
  /** Null for a preview. */
  decision: number | null;
  /** How many concepts lie below, and inherit the role. */
  heirs: number;
  faultsCleared: number;
}

/** Adds the row "role sem FILLER" to a concept. */
export function giveRole(lexicon: Lexicon, who: string, row: RoleRow, { preview = false } = {}): RoleReport {
  const work = (): RoleReport => {
    const { db, ontology } = lexicon;
    const [concept, filler] = [
      conceptCalled(lexicon, row.concept),
      conceptName(conceptCalled(lexicon, row.filler).name),
    ];
    if (ontology.slotsOf(row.concept).has(row.role))
      throw new UserError(`${row.concept} has the role ${row.role} already.`, 409);
    const local = [...(concept.local ?? []), { slot: row.role.toLowerCase(), facet: "sem", filler: `@${filler}` }];
    const faultsBefore = countOpenFaults(db);
    const decision = setConcept(lexicon, who, { ...concept, local }) ?? null;
    const heirs = ontology.subtree(row.concept).length - 1;
    return { ...row, filler, decision, heirs, faultsCleared: faultsBefore - countOpenFaults(db) };
  };
  return preview ? { ...lexicon.tryOut(work), decision: null } : lexicon.transaction(work);
}
