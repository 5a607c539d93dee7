// The lab's files carry no history, so the third side of a merge comes from what the workspace has seen of them.
import { digest } from "../../common/collections.js";
import { agree, fieldsIn, isSameVersion, type Version, valueIn, WHOLE } from "./fields.js";

/** A version of a thing that came in with an import, or went out with an export. */
export interface Sighting {
  number: number;
  /** The folder that had it. Empty for an archive or a download. */
  folder: string;
  body: Version;
  /** The fields that an import found changed. Null for an export. */
  news: string[] | null;
  /** Its folder holds the whole lexicon. */
  isShared?: boolean;
}

/** An exporter's word that a field is back at an earlier value on purpose. Values are given by their fingerprints. */
export interface Reversal {
  key: string;
  field: string;
  value: string;
  /** Null where the exporter took the other value for old news, and so never weighed it. */
  replaces: string | null;
  /** Tells it from an earlier reversal between the same two values. */
  turn: string;
}

export const fingerprint = (version: Version, field: string): string => digest([valueIn(version, field)]);

/** The folder or archive on the other side of a merge. */
export interface Place {
  folder: string;
  /** It holds the whole lexicon, so a thing that it lacks has been removed there. */
  isWhole: boolean;
  /** It held the whole lexicon when the workspace last met it. */
  wasWhole: boolean;
}

export const NOWHERE: Place = { folder: "", isWhole: false, wasWhole: false };

/** What the workspace knows of one thing's versions outside it, as they bear on one place. */
export class Past {
  /** What the place and the workspace last had in common. Undefined where that is not known. */
  readonly held: Version | undefined;

  /** The first sighting is the version that the workspace had before any other came in or went out. */
  constructor(
    readonly sightings: [Sighting, ...Sighting[]],
    readonly place: Place,
  ) {
    const there = sightings.findLast(({ folder }) => folder && folder === place.folder);
    this.held = (there ?? (place.wasWhole ? sightings[0] : undefined))?.body;
  }

  static startingWith(body: Version, place: Place): Past {
    return new Past([{ number: 0, folder: "", body, news: [] }], place);
  }

  get original(): Version {
    return this.sightings[0].body;
  }

  /** The versions that exist, or existed, outside the workspace. */
  get versions(): object[] {
    return this.sightings.flatMap(({ body }) => body ?? []);
  }

  /** Those since an import last brought the thing as a new one. Before that, its number may have been another sense's. */
  get versionsSinceArrival(): object[] {
    const arrival = this.sightings.findLastIndex(({ body, news }) => body && news?.includes(WHOLE));
    return this.sightings.slice(Math.max(0, arrival)).flatMap(({ body }) => body ?? []);
  }

  hasSeen(version: Version): boolean {
    return this.sightings.some(({ body }) => isSameVersion(body, version));
  }

  /** Whether the place is known never to have had the thing. */
  get wasNeverThere(): boolean {
    const hadIt = this.sightings.some(({ folder, body }) => body && folder === this.place.folder);
    return this.held === null && !hadIt && !this.original;
  }

  /** Whether the place having a version goes without saying, so that no sighting of it is needed. */
  isHeld(version: Version): boolean {
    const held = this.held === undefined && this.sightings.length === 1 ? this.original : this.held;
    return held !== undefined && isSameVersion(held, version);
  }

  /** A version that does not exist says nothing about any field but WHOLE. */
  private about(field: string): Sighting[] {
    return this.sightings.filter(({ body }) => body || field === WHOLE);
  }

  heldFor(field: string): Version | undefined {
    return field === WHOLE ? this.held : (this.held ?? undefined);
  }

  hasHad(version: Version, field: string): boolean {
    return this.about(field).some(({ body }) => agree(body, version, field));
  }

  /** Whether a value is someone else's: an import brought it, and no other has come in or gone out since. */
  cameIn(version: Version, field: string): boolean {
    const sightings = this.about(field);
    const at = sightings.findLastIndex(({ news }) => news?.includes(field));
    const since = sightings.filter(({ news }, index) => index === at || (index > at && !news));
    return at >= 0 && since.every(({ body }) => agree(body, version, field));
  }

  /** Whether a value is the last that came in or went out, and so no change that only the workspace knows. */
  isLatest(version: Version, field: string): boolean {
    const latest = this.about(field).findLast(({ news }, at) => at === 0 || !news || news.includes(field));
    return !!latest && agree(latest.body, version, field);
  }

  /** Whether the last export had another value in a field, and no import has changed it since. */
  wentBackTo(version: Version, field: string): boolean {
    const latest = this.about(field).findLast(({ news }) => !news || news.includes(field));
    return field !== WHOLE && !!latest && !latest.news && !agree(latest.body, version, field);
  }

  /** The latest import that changed a field, or brought the thing with it. */
  latestNews(field: string): Sighting | undefined {
    return this.about(field).findLast(({ news }) => news?.includes(field));
  }

  /** Whether a version has anything that is neither the original's nor an import's. */
  isChangedHere(version: Version): boolean {
    const fields = version ? [WHOLE, ...fieldsIn(version, this.original)] : [WHOLE];
    return fields.some((field) => !agree(version, this.original, field) && !this.cameIn(version, field));
  }

  /** The version from which the other side changed a field. In doubt it is the earlier one, which makes a clash. */
  ancestor(field: string): Version | undefined {
    const held = this.heldFor(field);
    if (held !== undefined) return held;
    return (this.latestNews(field) ?? this.about(field)[0])?.body;
  }

  /** The values that a field has taken here, and those to which the place fell back after it had `mine`. */
  private trail(mine: Version, field: string, there: Version | undefined): Sighting[] {
    const { folder } = this.place;
    const latest = this.sightings.at(-1)?.number ?? 0;
    const now =
      there === undefined || (!there && field !== WHOLE) ? [] : [{ number: -latest, folder, body: there, news: [] }];
    let hadMine = false;
    return [...this.about(field), ...now].filter((sighting: Sighting, at) => {
      const counts = at === 0 || !sighting.news || sighting.news.includes(field);
      if (!folder || sighting.folder !== folder) return counts;
      const fellBack = hadMine;
      hadMine = agree(sighting.body, mine, field);
      return counts || fellBack;
    });
  }

  /**
   * Where `mine` goes back to an earlier value, a colleague would take it for old news. This gives the sighting that it
   * goes back from, and whether that value was made here or was itself old news.
   */
  wayBack(
    mine: Version,
    field: string,
    there?: Version,
  ): { from: Sighting; was: "own" | "old" | "theirs" } | undefined {
    const trail = this.trail(mine, field, there);
    const at = trail.findLastIndex(({ body }) => !agree(body, mine, field));
    const from = trail[at];
    if (!from || !trail.slice(0, at).some(({ body }) => agree(body, mine, field))) return undefined;
    if (from.news && !from.news.includes(field)) return { from, was: "old" };
    if (this.cameIn(mine, field)) return undefined;
    // A removal whose clash a later import took over was never put to anyone.
    const wasOvertaken =
      field === WHOLE && from.news && !from.body && this.sightings.findLast(({ news }) => news?.length) !== from;
    if (wasOvertaken) return { from, was: "old" };
    const start = trail.slice(0, at).findLastIndex(({ body }) => !agree(body, from.body, field)) + 1;
    const isOwn = trail.slice(start, at + 1).every(({ news }) => !news);
    return { from, was: isOwn ? "own" : "theirs" };
  }
}
