import { readFile } from "node:fs/promises";
import type { Express, Response } from "express";
import { UserError } from "../../common/errors.js";
import { readReviewSheet } from "../../formats/review-sheet.js";
import { MAX_SHEET_MEGABYTES } from "../../formats/sheet.js";
import { importSheet, RefusedSheet } from "../../review/reviewed-sheet.js";
import { address, text } from "../params.js";
import type { Site } from "../site.js";
import { receive } from "../uploads.js";

const PROBLEMS_SHOWN = 200;

/** Review in a spreadsheet. */
export function sheetRoutes(app: Express, site: Site): void {
  const show = (response: Response, values: object): void =>
    response.render("export-sheet", { title: "Review in a spreadsheet", ...values });

  app.get("/exports/sheet", ({ query }, response) => {
    show(response, { notice: text(query.taken) === "nothing" && "The file has no new verdict or edit." });
  });

  app.post("/exports/sheet", async (request, response) => {
    const { files, discard } = await receive(request, MAX_SHEET_MEGABYTES);
    try {
      const [file, another] = files;
      if (!file || another) throw new UserError("Choose one CSV file.");
      const rows = readReviewSheet(await readFile(file.path), file.name);
      const { decision } = importSheet(site.workspace.lexicon, await site.who(response), rows);
      response.redirect(303, address("/exports/sheet", decision ? { did: decision } : { taken: "nothing" }));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      const problems = error instanceof RefusedSheet ? error.problems : [];
      show(response.status(error.status), {
        problem: problems.length === 0 && error.message,
        total: problems.length,
        problems: problems.slice(0, PROBLEMS_SHOWN),
        more: Math.max(0, problems.length - PROBLEMS_SHOWN),
      });
    } finally {
      await discard();
    }
  });
}
