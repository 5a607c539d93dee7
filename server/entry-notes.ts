// What a reviewer should know of an entry beside its meaning and its sentences. Every review screen shows the same.
import { REFIT } from "../experience/rules.js";
import { checkSense } from "../lexicon/checks.js";
import { parseSense } from "../lexicon/sense.js";
import type { Lexicon } from "../lexicon/store/lexicon.js";
import type { Entry } from "../review/entries.js";
import { conceptObstacle } from "../review/new-concepts.js";
import { movesOfEntry } from "../review/rescored.js";
import { entryStanding } from "../review/reviews.js";
import type { EntryStanding } from "../review/standing.js";
import type { Flag } from "../review/trial/flag.js";
import type { Database } from "../storage/database.js";
import type { Listed } from "./evidence.js";
import { senseAddress } from "./forms.js";

/** The partial `entry-notes` shows its text, then its link, then its example. */
export interface Note {
  tone: "plain" | "approve" | "reject" | "warning";
  text: string;
  link?: { href: string; text: string };
  example?: string;
  /** It keeps its entry out of a bulk approval. */
  holdsBack?: boolean;
}

export interface NoteContext {
  /** Its verdict is hidden from this reviewer. */
  isBlind: boolean;
  listed?: Listed;
  /** The colleague who has it open. */
  openWith?: string;
  flags: Flag[];
}

/** The refit moves every entry a little, and is named where it moves one this much. */
const NOTABLE_SHIFT = 0.5;

function verdictNotes({ reviews, need }: EntryStanding): Note[] {
  const said = reviews.map(({ who, verdict, reason, isBeforeEdit }): Note => {
    const did = `${who} ${verdict === "approve" ? "approved" : "rejected"} it${isBeforeEdit ? ", before an edit" : ""}.`;
    return { tone: verdict, text: `${did} ${reason}`.trim() };
  });
  if (need === "disputed")
    return [...said, { tone: "plain", text: "The next verdict settles the dispute.", holdsBack: true }];
  return need ? [...said, { tone: "plain", text: "It waits for a second review." }] : said;
}

/** A run's reason and the dictionary's sense. A gloss that both quote is shown once. */
function runNotes(reason: string, listed: Listed | undefined): Note[] {
  const own: Note[] = reason ? [{ tone: "plain", text: reason }] : [];
  if (!listed) return own;
  const { dictionary, gloss, example } = listed;
  const note: Note = { tone: "plain", text: `${dictionary} has “${gloss}”${example ? ", as in" : "."}`, example };
  if (!reason.includes(gloss)) return [note, ...own];
  const saysMore = /\.\s/.test(reason.replace(gloss, ""));
  return saysMore ? own : [note];
}

/** What has moved a waiting entry's score, unless its reason says so already. */
const scoreNotes = (db: Database, { id, reason }: Entry): Note[] =>
  movesOfEntry(db, id)
    .filter(({ shift, text }) => Math.abs(shift) >= NOTABLE_SHIFT && !reason.includes(text))
    .map((move) => ({
      tone: "plain",
      text: move.shift > 0 ? "Raised by" : "Lowered by",
      link:
        move.id === REFIT
          ? { href: "/experience/curve", text: "the refit on your decisions" }
          : { href: `/experience#lesson-${encodeURIComponent(move.id)}`, text: `the lesson “${move.text}”` },
    }));

function faultNotes({ ontology }: Lexicon, { body, status }: Entry): Note[] {
  const faults = checkSense(ontology, parseSense(body)).map(
    ({ message }): Note => ({ tone: "warning", text: message }),
  );
  const proposed = status === "approved" ? undefined : body.PROVENANCE.newConcept;
  const obstacle = proposed && conceptObstacle(ontology, proposed);
  return obstacle ? [{ tone: "warning", text: obstacle, holdsBack: true }, ...faults] : faults;
}

function flagNote(entry: Entry, { code, message, sense, sentences, remedy }: Flag): Note {
  const own = (text: string): Note["link"] => ({ href: `/entries/${entry.id}#trial`, text });
  const other = sense && code !== "twin" ? { href: senseAddress(sense), text: `Open ${sense}.` } : undefined;
  const link = code === "twin" ? own("Choose between them.") : (remedy && own(`${remedy.label}?`)) || other;
  const others = sentences?.filter((sentence) => sentence !== entry.body.EX);
  return { tone: "warning", text: message, link, example: others?.join(" "), holdsBack: true };
}

/** An entry's notes, the weightiest first. */
export function notesOn(lexicon: Lexicon, entry: Entry, { isBlind, listed, openWith, flags }: NoteContext): Note[] {
  const { db } = lexicon;
  const verdicts = isBlind ? [] : verdictNotes(entryStanding(db, entry.id));
  const open: Note[] = openWith ? [{ tone: "warning", text: `${openWith} has this entry open.` }] : [];
  return [
    ...verdicts,
    ...open,
    ...faultNotes(lexicon, entry),
    ...flags.map((flag) => flagNote(entry, flag)),
    ...runNotes(
      verdicts.length ? "" : entry.reason,
      listed?.gloss === entry.body.DEF && !listed?.example ? undefined : listed,
    ),
    ...scoreNotes(db, entry),
  ];
}

/** The entries of a screen that one press may approve: "Approve all shown" and "Approve the rest" take only these. */
export const forBulkApproval = <Row extends { notes: Note[] }>(rows: Row[]): Row[] =>
  rows.filter(({ notes }) => !notes.some(({ holdsBack }) => holdsBack));

/** The rows of a screen, each marked if it is for bulk approval. A plain note that all have is said once, above them. */
export function screenOf<Row extends { notes: Note[] }>(rows: Row[]) {
  const bulk = new Set(forBulkApproval(rows));
  const isOnAll = ({ text, link, tone }: Note): boolean =>
    tone === "plain" && !link && rows.every(({ notes }) => notes.some((note) => note.text === text));
  const shared = rows.length > 1 ? (rows[0]?.notes.filter(isOnAll) ?? []) : [];
  const isOwn = (note: Note): boolean => !shared.some(({ text }) => text === note.text);
  return {
    shared,
    bulk: bulk.size,
    heldBack: rows.length - bulk.size,
    entries: rows.map((row) => ({ ...row, notes: row.notes.filter(isOwn), isForBulk: bulk.has(row) })),
  };
}
