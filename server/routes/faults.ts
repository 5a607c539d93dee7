import type { Express, Response } from "express";
import { groupBy, sum } from "../../common/collections.js";
import { UserError } from "../../common/errors.js";
import { FAULT_CODES } from "../../lexicon/checks.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import { changeSenses } from "../../review/bulk/change.js";
import { type FaultGroup, faultGroups, groupCalled, groupOfFault, versionOfGroup } from "../../review/faults/causes.js";
import { dismissedFaults, dismissFaults } from "../../review/faults/dismissals.js";
import { conceptsInPlaceOf, type Fix, fixesOf, giveRole } from "../../review/faults/fixes.js";
import { tableRows } from "../../review/table/find.js";
import { asPreviewed, attempt, previewView } from "../bulk-preview.js";
import { address, oneOf, paging, text, whole } from "../params.js";
import { senseViews } from "../sense-table.js";
import type { Site } from "../site.js";

type Given = Record<string, unknown>;

const GROUPS_A_PAGE = 50;
const NAMED = 4;
const SENSES_SHOWN = 100;

const causeAddress = (key: string, query: object = {}): string => address("/faults/cause", { key, ...query });

/** A fix that needs no more from the person leads straight to its preview. */
function groupRow(lexicon: Lexicon, group: FaultGroup): object {
  const [fix] = fixesOf(lexicon, group);
  const isReady = fix && (!fix.needs || fix.usual);
  return {
    ...group,
    href: causeAddress(group.key),
    named: group.things.slice(0, NAMED),
    unnamed: Math.max(0, group.things.length - NAMED),
    fix: fix && { label: fix.label, href: causeAddress(group.key, isReady ? { fix: 0 } : {}) },
  };
}

function chosenFix(lexicon: Lexicon, group: FaultGroup, given: Given): ReturnType<Fix["change"]> {
  const fix = fixesOf(lexicon, group)[whole(given.fix) ?? -1];
  if (!fix) throw new UserError("That fix no longer applies. Choose again.", 409);
  const name = text(given.name) || fix.usual || "";
  if (fix.needs && !name) throw new UserError(`Name a ${fix.needs}.`);
  return fix.change(name);
}

export function faultRoutes(app: Express, site: Site): void {
  const { workspace } = site;
  const { db } = workspace;

  app.get("/faults", (request, response) => {
    const code = oneOf(request.query.code, FAULT_CODES);
    const { offset, links } = paging(request, GROUPS_A_PAGE);
    const all = faultGroups(db);
    const faults = all.flatMap((group) => group.faults);
    const groups = all.filter(({ codes }) => !code || codes.includes(code));
    response.render("knowledge/faults", {
      ...{ title: "Faults", code, total: faults.length, dismissed: dismissedFaults(db).length },
      counts: [...groupBy(faults, (fault) => fault.code)].map(([code, own]) => ({ code, count: own.length })),
      shown: { causes: groups.length, faults: sum(groups.map((group) => group.faults.length)) },
      groups: groups.slice(offset, offset + GROUPS_A_PAGE).map((group) => groupRow(workspace.lexicon, group)),
      pages: links(offset + GROUPS_A_PAGE < groups.length),
    });
  });

  app.get("/faults/dismissed", (request, response) => {
    const { offset, links } = paging(request, GROUPS_A_PAGE);
    const all = [...groupBy(dismissedFaults(db), ({ decision }) => decision).values()];
    response.render("maintaining/dismissed", {
      title: "Dismissed faults",
      dismissals: all.slice(offset, offset + GROUPS_A_PAGE).map((faults) => ({ ...faults[0], faults })),
      pages: links(offset + GROUPS_A_PAGE < all.length),
    });
  });

  async function previewOf(group: FaultGroup, given: Given): Promise<object> {
    const change = chosenFix(workspace.lexicon, group, given);
    if ("edit" in change) return { preview: await previewView(workspace, change) };
    await db.whenFree(() => db.transaction(() => {}));
    return { row: giveRole(workspace.lexicon, "", change, { preview: true }) };
  }

  async function showCause(response: Response, given: Given, failure?: UserError): Promise<void> {
    const { lexicon } = workspace;
    const group = given.key ? groupCalled(db, text(given.key)) : groupOfFault(db, text(given.id), text(given.message));
    const { key, things } = group;
    const chosen = whole(given.fix);
    const { value: previewed, refusal: problem = failure } = await attempt(() =>
      chosen === undefined ? {} : previewOf(group, given),
    );
    const ids = things.flatMap(({ kind, id }) => (kind === "sense" ? id : []));
    const likely = conceptsInPlaceOf(lexicon, group);
    response.status(problem?.status ?? 200).render("maintaining/cause", {
      ...{ title: group.message, group, seen: versionOfGroup(group), problem: problem?.message, ...previewed },
      fixes: fixesOf(lexicon, group).map((fix, at) => ({
        ...fix,
        at,
        name: (at === chosen && text(given.name)) || fix.usual,
      })),
      likely: likely.map((name) => ({
        name,
        definition: lexicon.ontology.find(name)?.def,
        href: causeAddress(key, { fix: 0, name }),
      })),
      rows: senseViews(workspace, tableRows(db, ids.slice(0, SENSES_SHOWN))),
      unshown: Math.max(0, ids.length - SENSES_SHOWN),
      concepts: things.filter(({ kind }) => kind === "concept"),
      save: { action: "/faults/fixes", fields: { key, fix: chosen, name: text(given.name) } },
      reason: text(given.reason),
    });
  }

  app.get("/faults/cause", ({ query }, response) => showCause(response, query));

  const deciding = (path: string, decide: (who: string, body: Given) => number | null): void =>
    void app.post(path, async ({ body }, response) => {
      const who = await site.who(response);
      const { value: did, refusal } = await attempt(() => workspace.lexicon.transaction(() => decide(who, body)));
      if (refusal) return showCause(response, body, refusal);
      response.redirect(303, address("/faults", { did: did ?? undefined }));
    });

  deciding("/faults/fixes", (who, body) => {
    const { lexicon } = workspace;
    const change = chosenFix(lexicon, groupCalled(db, text(body.key)), body);
    if (!("edit" in change)) return giveRole(lexicon, who, change).decision;
    return changeSenses(lexicon, who, { ...change, reason: text(body.reason) }, asPreviewed(body)).decision;
  });

  deciding("/faults/dismissals", (who, body) => {
    const { faults } = groupCalled(db, text(body.key), text(body.seen));
    return dismissFaults(workspace.lexicon, who, faults, text(body.reason));
  });
}
