import type { Express, Response } from "express";
import type { UserError } from "../../common/errors.js";
import { type BulkRequest, changeSenses } from "../../review/bulk/change.js";
import { BULK_FIELDS, readEdit } from "../../review/bulk/edits.js";
import { asksForUses, readFilter, type SenseFilter } from "../../review/table/filter.js";
import { countSenses } from "../../review/table/find.js";
import { countSenseUses } from "../../runs/sense-uses.js";
import { asPreviewed, attempt, previewView } from "../bulk-preview.js";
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

/** The filter, the tabs and the form, with all that was typed. */
function formOf(given: Given) {
  const typed = typedFilter(given);
  const action = oneOf(given.action, Object.keys(ACTIONS)) ?? "set";
  const likelyFrom = action === "replace-concept" ? typed.mentions || typed.concept : "";
  const edit = { ...typedEdit(given), action, from: text(given.from) || likelyFrom };
  const tabs = Object.entries(ACTIONS).map(([name, label]) => ({
    label,
    isCurrent: name === action,
    href: address("/bulk", { ...typed, action: name }),
  }));
  const save = { action: "/bulk", fields: { ...typed, ...edit } };
  return {
    typed,
    edit,
    tabs,
    save,
    fields: BULK_FIELDS,
    asked: filterInWords(typed),
    table: address("/words", typed),
    reason: text(given.reason),
  };
}

const requestIn = (given: Given): BulkRequest => ({
  filter: readFilter(typedFilter(given)),
  edit: readEdit(typedEdit(given)),
  reason: text(given.reason),
});

export function bulkRoutes(app: Express, site: Site): void {
  const { workspace } = site;

  /** A filter by uses finds the right senses only once all are counted. */
  async function countedFilter(given: Given): Promise<SenseFilter> {
    const filter = readFilter(typedFilter(given));
    if (asksForUses(filter)) await countSenseUses(workspace);
    return filter;
  }

  async function show(response: Response, given: Given, isPreviewed: boolean, failure?: UserError): Promise<void> {
    const [form, filter] = [formOf(given), await countedFilter(given)];
    const { value: preview, refusal = failure } = await attempt(
      () => isPreviewed && previewView(workspace, requestIn(given)),
    );
    const total = countSenses(workspace.lexicon, filter);
    response
      .status(refusal?.status ?? 200)
      .render("maintaining/bulk", { title: "Change many senses", ...form, total, preview, problem: refusal?.message });
  }

  app.get("/bulk", ({ query }, response) => show(response, query, !!query.preview));

  app.post("/bulk", async ({ body }, response) => {
    const who = await site.who(response);
    await countedFilter(body);
    const { value, refusal } = await attempt(() =>
      changeSenses(workspace.lexicon, who, requestIn(body), asPreviewed(body)),
    );
    if (refusal) return show(response, body, true, refusal);
    // The changed senses may no longer match the filter, so the decision's own page lists them.
    response.redirect(303, value?.decision ? `/decisions/${value.decision}` : address("/words", typedFilter(body)));
  });
}
