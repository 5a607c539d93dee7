// What is asked of each route. A name starts with its route, and test/evaluation/sweep.test.ts checks that none is missing.
import type { Concept } from "../../ontology/concept.js";
import { conceptFields } from "../../ontology/concept-form.js";
import { madeUp } from "../../test/support/workspace.js";
import type { Request, Scene } from "./scene.js";

/** What it does before it returns the request is not timed. */
export type Visit = (scene: Scene) => Request | Promise<Request>;

const post = (path: string, form: Record<string, string | Blob> = {}): Request => ({ path, form });

function conceptChanged({ lexicon, concept, turn }: Scene, extra: Record<string, string> = {}): Request {
  const { blocked, lifted: _, ...fields } = conceptFields(lexicon.ontology.find(concept) as Concept);
  const form = {
    ...fields,
    rows: `${fields.rows}\nagent default HUMAN`,
    definition: `turn ${turn}`,
    blocked,
    ...extra,
  };
  return { path: `/concept-editor?concept=${concept}`, form };
}

/** Sends a request that the timed one needs, such as the decision that it undoes. */
const after =
  (first: Visit, timed: (scene: Scene, address: URL) => Request): Visit =>
  async (scene) =>
    timed(scene, (await scene.send(await first(scene))).address);

const approval: Visit = ({ entry }) => post("/decisions", { action: "approve", entry, next: "/entries/next" });
const example = ({ turn }: Scene): Record<string, string> => ({ sentence: `We employ ${turn} cooks.` });
const exampleAdded: Visit = (scene) => post("/senses/EMPLOY-V3/examples", example(scene));
const newNoun: Visit = ({ newWord }) => post("/senses/new?category=N", { pattern: newWord, concept: "SOCIAL-ROLE" });
const retirement = after(newNoun, (_, { pathname }) => post(`${pathname}/retirement`, { reason: "unused" }));
const gapIgnored: Visit = ({ newWord }) => post("/gaps/ignore", { gap: `N:${newWord}`, next: "/gaps" });
const lessonAdded: Visit = ({ newWord }) => post("/experience/lessons", { text: `We do not list "${newWord}"` });
const cause = (scene: Scene): Promise<string> => scene.linkOn("/faults", "/faults/cause");
const corpusFile = (scene: Scene): Promise<string> => scene.linkOn("/corpora", "/corpora/files/");

const REVIEW: Record<string, Visit> = {
  "GET /entries": ({ turn }) => `/entries?sort=${turn % 2 ? "doubt" : "score"}&after=0.${turn % 40}_0`,
  "GET /entries, first page": () => "/entries",
  "GET /entries, filtered": ({ turn }) => `/entries?text=${madeUp(turn).slice(0, 6)}`,
  "GET /entries/next": () => "/entries/next",
  "GET /entries/by-seed": ({ seed }) => `/entries/by-seed?from=${seed}`,
  "GET /entries/:id": ({ entry }) => `/entries/${entry}`,
  "GET /entries/:id/edit": ({ entry }) => `/entries/${entry}/edit`,
  "GET /entries/:id/move": ({ entry }) => `/entries/${entry}/move`,
  "POST /entries/:id/edit": ({ entry, formOn }) =>
    formOn(`/entries/${entry}/edit`, `/entries/${entry}/edit`, { definition: "to be seen" }),
  "POST /entries/:id/move": ({ entry, formOn }) =>
    formOn(`/entries/${entry}/move`, `/entries/${entry}/move`, { sense: "EMPLOY-V3" }),
  "POST /entries/seed-examples": (scene) =>
    post("/entries/seed-examples", { seed: "EMPLOY-V3", next: "/entries/1", ...example(scene) }),
  "POST /decisions": approval,
  "POST /decisions/:id/undo": after(approval, (_, { searchParams }) =>
    post(`/decisions/${searchParams.get("did")}/undo`),
  ),
  "GET /decisions/:id/lessons": after(
    approval,
    (_, { searchParams }) => `/decisions/${searchParams.get("did")}/lessons`,
  ),
  "GET /decisions": () => "/decisions",
  "GET /decisions/:id": ({ turn }) => `/decisions/${2 + (turn % 10)}`,
  "GET /team": () => "/team",
  "POST /team/name": () => post("/team/name", { name: "ann", next: "/team" }),
};

const LEXICON: Record<string, Visit> = {
  "GET /words": ({ word }) => `/words?q=${word}`,
  "GET /words/:word": ({ word }) => `/words/${word}`,
  "GET /senses/:id": ({ seed }) => `/senses/${seed}`,
  "GET /senses/new": () => "/senses/new?category=V",
  "POST /senses/new": newNoun,
  "GET /senses/:id/edit": ({ seed }) => `/senses/${seed}/edit`,
  "POST /senses/:id/edit, preview": ({ seed }) =>
    post(`/senses/${seed}/edit`, { definition: "to be seen", preview: "1" }),
  "POST /senses/:id/edit": ({ seed, turn }) => post(`/senses/${seed}/edit`, { definition: `turn ${turn}` }),
  "POST /senses/:id/examples": exampleAdded,
  "POST /senses/:id/examples/removal": after(exampleAdded, (scene) =>
    post("/senses/EMPLOY-V3/examples/removal", example(scene)),
  ),
  "POST /senses/:id/retirement": retirement,
  "POST /senses/:id/restoration": after(retirement, (_, { pathname }) => post(`${pathname}/restoration`)),
  "GET /retired": () => "/retired",
  "GET /bulk": ({ word }) => `/bulk?q=${word}`,
  "POST /bulk": ({ seed, formOn }) => formOn(`/bulk?q=${seed}&action=set&field=comments&value=seen&preview=1`, "/bulk"),
  "GET /concepts": ({ concept }) => `/concepts?q=${concept.slice(0, 3)}`,
  "GET /concepts/:name": ({ concept }) => `/concepts/${concept}`,
  "GET /concept-editor": ({ concept }) => `/concept-editor?concept=${concept}`,
  "POST /concept-editor, preview": (scene) => conceptChanged(scene, { preview: "1" }),
  "POST /concept-editor": (scene) => conceptChanged(scene),
  "GET /concept-changes": ({ concept }) => `/concept-changes?concept=${concept}`,
  "GET /api/concepts": ({ concept, turn }) => `/api/concepts?q=${concept.slice(0, 1 + (turn % 4))}`,
  "GET /api/properties": ({ concept }) => `/api/properties?concept=${concept}`,
  "GET /api/roles": ({ concept }) => `/api/roles?concept=${concept}`,
  "GET /faults": ({ turn }) => `/faults?page=${1 + (turn % 3)}`,
  "GET /faults/dismissed": () => "/faults/dismissed",
  "GET /reading": ({ sentence }) => `/reading?sentence=${encodeURIComponent(sentence)}`,
  "POST /api/v1/readings": ({ sentence }) => post("/api/v1/readings", { sentence }),
};

const LEARNING: Record<string, Visit> = {
  "GET /seeds": ({ turn }) => `/seeds?learned=yes&page=${1 + (turn % 20)}`,
  "GET /seeds/:id": ({ seed }) => `/seeds/${seed}`,
  "POST /seeds/:id": ({ seed, formOn }) => formOn(`/seeds/${seed}`, `/seeds/${seed}`, { subject: "cook" }),
  "GET /runs": () => "/runs",
  "GET /runs/new": ({ seed }) => `/runs/new?seed=${seed}`,
  "GET /runs/:id": () => "/runs/1",
  "GET /runs/:id/exchanges": () => "/runs/1/exchanges?task=EMPLOY-V3",
  "GET /runs/compare": () => "/runs/compare?run=1&run=2",
  "POST /runs/:id/status": () => post("/runs/1/status", { action: "pause" }),
  "GET /runs/word-list": () => "/runs/word-list",
  "GET /model": () => "/model",
  "POST /model": () => post("/model", { place: "none" }),
  "GET /inversions": () => "/inversions",
  "GET /gaps": ({ turn }) => `/gaps?page=${1 + (turn % 5)}`,
  "GET /gaps/ignored": () => "/gaps/ignored",
  "POST /gaps/ignore": gapIgnored,
  "POST /gaps/restore": after(gapIgnored, ({ newWord }) =>
    post("/gaps/restore", { gap: `N:${newWord}`, next: "/gaps" }),
  ),
  "GET /experience": () => "/experience",
  "GET /experience/curve": () => "/experience/curve",
  "GET /experience/export": () => "/experience/export",
};

const TEXTS_AND_FILES: Record<string, Visit> = {
  "GET /corpus": ({ word }) => `/corpus?q=${word}`,
  "GET /corpus/count": ({ word }) => `/corpus/count?q=${word}`,
  "POST /examples": (scene) =>
    post("/examples", { sense: "EMPLOY-V3", next: "/corpus?q=employ", hit: `text\t${example(scene).sentence}` }),
  "GET /corpora": () => "/corpora",
  "GET /corpora/files": ({ corpus }) => `/corpora/files?corpus=${corpus}`,
  "GET /corpora/files/:hash": corpusFile,
  "GET /corpora/removal": ({ corpus }) => `/corpora/removal?name=${corpus}`,
  "GET /imports": () => "/imports",
  "GET /clashes": () => "/clashes",
  "GET /exports": () => "/exports",
  "GET /exports/sheet": () => "/exports/sheet",
};

/** It has sentences read in the background, which would slow the pages after it. */
const OVERVIEW: Record<string, Visit> = {
  "GET /": () => "/",
  "GET /, after a decision": after(approval, () => "/"),
};

/** Each of these is asked for many times, and has the target for a page. */
export const PAGES = { ...REVIEW, ...LEXICON, ...LEARNING, ...TEXTS_AND_FILES, ...OVERVIEW };

export const EXPORT_PREVIEWS: Record<string, Visit> = {
  "GET /exports/changes": () => "/exports/changes",
  "GET /exports/changes, with the pending": () => "/exports/changes?learned=1",
  "GET /exports/changes, listed": () => "/exports/changes?dialect=listed",
};

const download = async ({ send }: Scene, path: string, name: string): Promise<File> =>
  new File([(await send(path)).body], name);
const firstGap = (scene: Scene): Promise<string> => scene.linkOn("/gaps", "/gaps/teach");
const INQUIRY = { sentence: "They defenestrated the king.", word: "defenestrate" };

/** Work that grows with the lexicon or the corpus, or starts a run. Each is timed once, until its answer. */
export const JOBS: Record<string, Visit> = {
  "GET /senses/:id, in the corpus": ({ seed }) => `/senses/${seed}?wait=1`,
  "GET /words/:word, in the corpus": ({ word }) => `/words/${word}?wait=1`,
  "GET /corpus/hits.csv": ({ word }) => `/corpus/hits.csv?q=${word}`,
  "GET /corpus/discover": ({ word }) => `/corpus/discover?word=${word}`,
  "GET /faults/cause": cause,
  "POST /faults/fixes": async (scene) => scene.formOn(`${await cause(scene)}&fix=0&name=EVENT`, "/faults/fixes"),
  "POST /faults/dismissals": async (scene) =>
    scene.formOn(await cause(scene), "/faults/dismissals", { reason: "known" }),
  "POST /concept-changes": ({ concept }) => post(`/concept-changes?concept=${concept}`, { to: "ANEW", preview: "1" }),
  "POST /team/policy": () => post("/team/policy", { approvals: "1", sample: "10" }),
  "GET /exports/leia.tar.gz": () => "/exports/leia.tar.gz",
  "GET /exports/ontolex.ttl": () => "/exports/ontolex.ttl?learned=1",
  "GET /exports/entries.csv": () => "/exports/entries.csv?learned=1",
  "POST /exports/sheet": async (scene) =>
    post("/exports/sheet", { file: await download(scene, "/exports/entries.csv?learned=1", "entries.csv") }),
  "POST /experience/lessons": lessonAdded,
  "POST /experience/lessons/:id": ({ formOn }) =>
    formOn("/experience", "/experience/lessons/", { text: "We list no slang" }),
  "POST /experience/imports": async (scene) =>
    post("/experience/imports", { file: await download(scene, "/experience/export", "experience.json") }),
  "GET /gaps/teach": firstGap,
  "POST /gaps/ask": async (scene) => post((await firstGap(scene)).replace("/teach", "/ask")),
  "POST /gaps/teach": async (scene) => scene.formOn(await firstGap(scene), "/gaps/teach"),
  "POST /api/v1/inversions": () => post("/api/v1/inversions", INQUIRY),
  "POST /inversions": () => post("/inversions", INQUIRY),
  "POST /runs": ({ seed }) => post("/runs", { seed }),
  "POST /runs/word-list": ({ word }) => post("/runs/word-list", { pasted: `${word}\ndefenestrate` }),
  "POST /validations": () =>
    post("/validations", { sense: "EMPLOY-V3", pattern: "take on X", hit: "text\tWe took on a cook." }),
  "POST /entries/:id/narrowing": ({ entry }) => post(`/entries/${entry}/narrowing`),
  "POST /gaps/ticked": async ({ valueOn }) => post("/gaps/ticked", { gap: await valueOn("/gaps", "gap") }),
  "POST /runs/trial": () => post("/runs/trial"),
  "POST /corpora": ({ sentence }) => post("/corpora", { name: "own", file: new File([sentence], "own.txt") }),
  "POST /corpora/choice": ({ corpus }) => post("/corpora/choice", { chosen: corpus }),
  "POST /corpora/removal": () => post("/corpora/removal", { name: "own", sure: "1" }),
};

/** These hand their work to the code of a command, which is timed in their place. */
export const UNTIMED_ROUTES: Record<string, string> = {
  "POST /imports/archive": "import leia",
  "POST /imports/answer": "import leia",
  "POST /imports/wordnet": "import wordnet",
  "POST /clashes": "import choose",
  "GET /exports/wn-lmf.xml": "export wn-lmf",
  "POST /corpora/wordnet": "corpus add-wordnet",
  "POST /corpora/files/:hash/readings": "corpus reread",
  "POST /gaps/survey": "gaps",
  "POST /gaps/runs": "gaps",
  "POST /experience/studies": "experience learn",
};
