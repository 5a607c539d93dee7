import { readFile } from "node:fs/promises";
import type { Express, Request, Response } from "express";
import { UserError } from "../../common/errors.js";
import { counted } from "../../common/wording.js";
import { addLesson, changeLesson, lessonVersion, mergeTasks, readMemory } from "../../experience/memory.js";
import { learningCurve } from "../../experience/refit.js";
import { relevances, selectTasks } from "../../experience/select.js";
import { fileTask, studiedDecisions } from "../../experience/sources.js";
import { harms, merge } from "../../experience/transfer.js";
import { type Lesson, MAX_LESSON, type SourceTask } from "../../experience/types.js";
import { study } from "../../runs/study.js";
import { text } from "../params.js";
import type { Site } from "../site.js";
import { receive } from "../uploads.js";

const MAX_MEGABYTES = 20;

async function uploaded(request: Request): Promise<{ name: string; bytes: Buffer; fields: Record<string, string> }> {
  const { files, fields, discard } = await receive(request, MAX_MEGABYTES);
  const { name = "", path = "" } = files[0] ?? {};
  return { name, fields, bytes: await readFile(path).finally(discard) };
}

/** Why the validator is not shown a lesson, given those that it is shown. */
function whyUnused(lesson: Lesson, isTaskSelected: boolean, used: string[]): string | undefined {
  if (used.includes(lesson.id)) return undefined;
  if (!lesson.enabled) return "it is switched off";
  if (harms(lesson)) return "it lowered accuracy";
  if (!isTaskSelected) return "its task is not among those most like validation";
  return "earlier lessons already say the same, or fill the room in the prompt";
}

export function experienceRoutes(app: Express, site: Site): void {
  const { workspace } = site;
  const { memory } = workspace;

  const begin = (label: string, sources: SourceTask[]): void =>
    void site.inBackground("study", label, async (_activity, signal) => {
      const tasks = await study(workspace, site.settings(), sources, signal);
      return `${counted(tasks.flatMap(({ lessons }) => lessons).length, "lesson")} measured. Reload the page to see them.`;
    });

  /** `typed` is a lesson's form that could not be saved. */
  const show = async (
    response: Response,
    problem?: string,
    typed?: { id: string; wording: string; enabled: boolean },
  ) => {
    const { tasks } = await memory.read();
    const compare = workspace.likeness.compare.bind(workspace.likeness);
    const relevance = await relevances(tasks, compare);
    const selected = await Promise.all(tasks.map(({ region }) => selectTasks(tasks, compare, region)));
    const shown = tasks.map((task, at) => {
      const used = merge(selected[at] ?? []).map(({ id }) => id);
      const lessons = task.lessons.map((lesson) => ({
        ...lesson,
        wording: lesson.transferred ?? lesson.text,
        version: lessonVersion(lesson),
        unused: whyUnused(lesson, !!selected[at]?.includes(task), used),
        ...(typed?.id === lesson.id && { ...typed, unsaved: true }),
      }));
      return { ...task, lessons, relevance: relevance[at] };
    });
    response.render("experience", {
      title: "Experience",
      tasks: shown,
      maxLesson: MAX_LESSON,
      megabytes: MAX_MEGABYTES,
      problem,
      notice: await workspace.likeness.whyMissing(),
      ...site.activitiesOf("study"),
    });
  };

  app.get("/experience", (_request, response) => show(response));

  app.get("/experience/curve", (_request, response) => {
    response.render("learning-curve", {
      title: "What your decisions teach the ranker",
      curve: learningCurve(workspace.db),
    });
  });

  app.post("/experience/lessons", async ({ body }, response) => {
    await memory.update((data) => addLesson(data, text(body.text)));
    response.redirect(303, "/experience");
  });

  app.post("/experience/lessons/:id", async ({ params, body }, response) => {
    const change = { text: text(body.text), enabled: !!body.enabled, version: text(body.version) };
    try {
      await memory.update((data) => changeLesson(data, params.id, change));
      response.redirect(303, `/experience#lesson-${encodeURIComponent(params.id)}`);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      await show(response.status(error.status), error.message, {
        id: params.id,
        wording: change.text,
        enabled: change.enabled,
      });
    }
  });

  app.post("/experience/studies", async (request, response) => {
    if (request.is("multipart/form-data")) {
      const { name, bytes, fields } = await uploaded(request);
      begin(name, [fileTask(name, bytes, fields)]);
    } else begin("Your decisions", studiedDecisions(workspace.db));
    response.redirect(303, "/experience");
  });

  app.post("/experience/imports", async (request, response) => {
    const { name, bytes } = await uploaded(request);
    const { tasks } = readMemory(bytes, name);
    await memory.update((data) => mergeTasks(data, tasks));
    response.redirect(303, "/experience");
  });

  app.get("/experience/export", async (_request, response) => {
    response.attachment("experience.json").send(JSON.stringify(await memory.read(), null, 2));
  });
}
