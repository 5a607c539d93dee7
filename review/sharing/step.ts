// The terms in which a merge is worked out.
import type { LabSense } from "../../lexicon/lab-sense.js";
import { isSameVersion, type Thing, type Version } from "../../lexicon/merge/fields.js";
import type { Merged } from "../../lexicon/merge/merge.js";
import type { Past } from "../../lexicon/merge/past.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import type { Entry } from "../entries.js";

/** The workspace, as one merge sees it. */
export interface Side {
  lexicon: Lexicon;
  versionOf(thing: Thing): Version;
  pastOf(thing: Thing): Past;
  /** An entry that is neither in this view nor known outside it still holds its number and its rejection. */
  seesEveryEntry: boolean;
}

/** What the workspace has under a sense's number. */
export interface Own {
  id: string;
  body: LabSense | null;
  entry?: Entry;
  past: Past;
  /** Its latest form, also where it has been retired or rejected. */
  latest?: LabSense;
}

/** What becomes of one id. */
export interface Step extends Thing, Merged {
  /** What the workspace has under it. */
  mine: Version;
  /** What the files have under it. Undefined where they do not say. */
  theirs?: Version;
  /** The other side's version of the sense that gets this id, which it may have under another. */
  rival?: Version;
  past: Past;
  /** The entry whose sense gets this id. */
  entry?: Entry;
  /** The workspace's sense that moves here from another number. */
  moved?: Own;
  /** One side has removed this concept, and it stays because the other needs it. */
  isNeeded?: boolean;
  /** The concept that the other side has put in place of this one. */
  successor?: string;
  /** The number that the other side has for it, where that is another and the workspace did not know so. */
  theirNumber?: string;
}

export const hasEffect = ({ mine, body, moved }: Step): boolean => !!moved || !isSameVersion(mine, body);

export const isRenumbered = ({ moved, theirNumber }: Step): boolean => !!(moved || theirNumber);

export const renumbered = <Body extends Version>(body: Body, SENSE: string): Body => body && { ...body, SENSE };
