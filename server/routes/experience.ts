import { readFile } from "node:fs/promises";
import type { Express, Request, Response } from "express";
import { UserError } from "../../common/errors.js";
import { counted } from "../../common/wording.js";
import { learningCurve } from "../../experience/curve.js";
import {
  addLesson,
  changeLesson,
  exportedMemory,
  importInWords,
  importTasks,
  lessonVersion,
  readMemory,
  typedLesson,
} from "../../experience/memory.js";
import { checkInWords, overviewOf, type Preview, previewOf, unlearnedIn } from "../../experience/overview.js";
import { fileTask, lexiconTask, studiedDecisions } from "../../experience/sources.js";
import { decidedIn, learnedIn, YOUR_DECISIONS } from "../../experience/style.js";
import { TRAITS } from "../../experience/traits/all.js";
import { MAX_LESSON, type SourceTask } from "../../experience/types.js";
import { study } from "../../runs/study.js";
import { returnTo, text } from "../params.js";
import type { Site } from "../site.js";
import { startOffer } from "../start-offer.js";
import { receive } from "../uploads.js";

const MAX_MEGABYTES = 20;

async function uploaded(request: Request): Promise<{ name: string; bytes: Buffer; fields: Record<string, string> }> {
  const { files, fields, discard } = await receive(request, MAX_MEGABYTES);
  const { name = "", path = "" } = files[0] ?? {};
  return { name, fields, bytes: await readFile(path).finally(discard) };
}

interface Shown {
  problem?: string;
  /** A lesson's form that could not be saved. */
  typed?: { id: string; wording: string; enabled: boolean };
  preview?: Preview;
}

const KINDS = Object.values(TRAITS).map(({ says }) => says);

/** A form of a review page leads back there. */
const afterChanging = (lesson: string, next: unknown): string =>
  next ? returnTo(next) : `/experience#lesson-${encodeURIComponent(lesson)}`;

export function experienceRoutes(app: Express, site: Site): void {
  const { workspace } = site;
  const { db, memory } = workspace;

  const begin = (label: string, sources: SourceTask[]): void =>
    void site.inBackground("study", label, async (_activity, signal) => {
      const tasks = await study(workspace, site.settings(), sources, signal);
      const { length } = tasks.flatMap(({ lessons }) => lessons);
      const measured = length ? [`${counted(length, "lesson")} measured. Reload the page to see them.`] : [];
      return [...measured, ...tasks.flatMap(({ whyNone }) => whyNone ?? [])].join(" ");
    });

  const show = async (response: Response, { problem, typed, preview }: Shown): Promise<void> => {
    const compare = workspace.likeness.compare.bind(workspace.likeness);
    const stored = await memory.read();
    const tasks = (await overviewOf(db, stored, compare)).map((task) => ({
      ...task,
      isDrawn: task.name === YOUR_DECISIONS,
      lessons: task.lessons.map((lesson) => ({
        ...lesson,
        wording: lesson.transferred ?? lesson.text,
        version: lessonVersion(lesson),
        checked: lesson.basis && checkInWords(lesson.basis),
        ...(typed?.id === lesson.id && { ...typed, unsaved: true }),
      })),
    }));
    response.render("experience", {
      title: "Experience",
      tasks,
      unlearned: unlearnedIn(db, stored),
      preview,
      kinds: KINDS,
      maxLesson: MAX_LESSON,
      megabytes: MAX_MEGABYTES,
      problem,
      notice: await workspace.likeness.whyMissing(),
      download: (await startOffer(site, {})).download,
      ...site.activitiesOf("study"),
    });
  };

  app.get("/experience", async ({ query }, response) => {
    const rule = text(query.rule).trim();
    await show(response, { preview: rule ? await previewOf(db, await memory.read(), rule) : undefined });
  });

  app.get("/experience/curve", (_request, response) => {
    response.render("learning-curve", {
      title: "What your decisions teach",
      curve: learningCurve(decidedIn(db)),
    });
  });

  app.post("/experience/lessons", async ({ body }, response) => {
    await memory.update((data) => addLesson(data, text(body.text)));
    response.redirect(303, afterChanging(typedLesson(text(body.text)).id, body.next));
  });

  app.post("/experience/lessons/:id", async ({ params, body }, response) => {
    const change = { text: text(body.text), enabled: !!body.enabled, version: text(body.version) };
    try {
      await memory.update((data) => changeLesson(data, params.id, change, learnedIn(db, data).drawn));
      response.redirect(303, afterChanging(params.id, body.next));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      const typed = { id: params.id, wording: change.text, enabled: change.enabled };
      await show(response.status(error.status), { problem: error.message, typed });
    }
  });

  app.post("/experience/studies", async (request, response) => {
    if (request.is("multipart/form-data")) {
      const { name, bytes, fields } = await uploaded(request);
      begin(name, [fileTask(name, bytes, fields)]);
    } else if (request.body.source === "lexicon") begin("The lexicon", [lexiconTask(workspace.lexicon)]);
    else begin("Your decisions", studiedDecisions(db));
    response.redirect(303, "/experience");
  });

  app.post("/experience/imports", async (request, response) => {
    const { name, bytes } = await uploaded(request);
    const { tasks } = readMemory(bytes, name);
    let message = "";
    await memory.update((data) => {
      message = importInWords(importTasks(data, tasks, learnedIn(db, data).drawn));
    });
    site.activities.unshift({ kind: "study", label: name, state: "done", message });
    response.redirect(303, "/experience");
  });

  app.get("/experience/export", async (_request, response) => {
    const stored = await memory.read();
    response
      .attachment("experience.json")
      .send(JSON.stringify(exportedMemory(stored, learnedIn(db, stored).drawn), null, 2));
  });
}
