import type { Express, Response } from "express";
import { UserError } from "../../common/errors.js";
import { type BulkRequest, changeSenses } from "../../review/bulk/change.js";
import { BULK_FIELDS, readEdit } from "../../review/bulk/edits.js";
import { asksForUses, readFilter } from "../../review/table/filter.js";
import { countSenses } from "../../review/table/find.js";
import { countSenseUses } from "../../runs/sense-uses.js";
import { asPreviewed, previewView } from "../bulk-preview.js";
import { address, oneOf, text } from "../params.js";
import { filterInWords, typedFilter } from "../sense-table.js";
import type { Site } from "../site.js";

type Given = Record<string, unknown>;

const ACTIONS = {
  set: "Set a field",
  "replace-concept": "Replace a concept",
  "replace-role": "Replace a role",
  retire: "Retire",
};

const typedEdit = (given: Given): Record<string, string> =>
  Object.fromEntries(["action", "field", "value", "from", "to", "of"].map((name) => [name, text(given[name])]));

export function bulkRoutes(app: Express, site: Site): void {
  const { workspace } = site;

  const requestIn = async (given: Given): Promise<BulkRequest> => {
    const filter = readFilter(typedFilter(given));
    if (asksForUses(filter)) await countSenseUses(workspace);
    return { filter, edit: readEdit(typedEdit(given)), reason: text(given.reason) };
  };

  async function show(response: Response, given: Given, isPreviewed: boolean, failure?: UserError): Promise<void> {
    const typed = typedFilter(given);
    const filter = readFilter(typed);
    const action = oneOf(given.action, Object.keys(ACTIONS)) ?? "set";
    const edit = { ...typedEdit(given), action };
    const from = action === "replace-concept" ? typed.mentions || typed.concept : "";
    const page = {
      ...{ title: "Change many senses", typed, edit: { ...edit, from: text(given.from) || from }, fields: BULK_FIELDS },
      asked: filterInWords(typed),
      table: address("/words", typed),
      tabs: Object.entries(ACTIONS).map(([name, label]) => ({
        label,
        isCurrent: name === action,
        href: address("/bulk", { ...typed, action: name }),
      })),
      save: { action: "/bulk", fields: { ...typed, ...edit } },
    };
    let [preview, problem]: [object?, UserError?] = [undefined, failure];
    try {
      if (asksForUses(filter)) await countSenseUses(workspace);
      if (isPreviewed || action === "retire") preview = await previewView(workspace, await requestIn(given));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      problem = error;
    }
    const total = countSenses(workspace.lexicon, filter);
    response
      .status(problem?.status ?? 200)
      .render("maintaining/bulk", { ...page, total, preview, problem: problem?.message });
  }

  app.get("/bulk", ({ query }, response) => show(response, query, !!query.preview));

  app.post("/bulk", async ({ body }, response) => {
    const who = await site.who(response);
    try {
      const request = await requestIn(body);
      const { decision } = changeSenses(workspace.lexicon, who, request, asPreviewed(body));
      // The changed senses may no longer match the filter, so the decision's own page lists them.
      response.redirect(303, decision ? `/decisions/${decision}` : address("/words", typedFilter(body)));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      await show(response, body, true, error);
    }
  });
}
