// Every way of giving a learned sense another concept does the same to its roles.
import { expect, test } from "vitest";
import { entriesCsv, readReviewSheet } from "../../formats/review-sheet.js";
import { changeSenses } from "../../review/bulk/change.js";
import { editEntry, editSense } from "../../review/edit.js";
import { importSheet } from "../../review/reviewed-sheet.js";
import { role, verb } from "../support/knowledge.js";
import { pending } from "../support/workspace.js";
import { meaning, workspaceWith } from "./support.js";

const opened = () => workspaceWith([verb("WIELD-V1", meaning("WORK", { AGENT: role(1), INSTRUMENT: role(2) }))]);
const concept = "DEAL";

test.each(
  Object.entries({
    "its entry's form": (lexicon, { id }) => editEntry(lexicon, "ada", { id }, { concept }),
    "the sense editor": (lexicon, { sense }) => editSense(lexicon, "ada", sense, { concept }),
    "a change to many": (lexicon, { sense }) =>
      changeSenses(lexicon, "ada", {
        filter: { id: [sense] },
        edit: { action: "set", field: "concept", value: concept },
      }),
    "a spreadsheet": (lexicon, entry) => {
      const csv = entriesCsv(lexicon.ontology, [entry]).replace(",WORK,", `,${concept},`);
      importSheet(lexicon, "ada", readReviewSheet(csv, "a.csv"));
    },
  }),
)("%s replaces a role that the new concept lacks", (_, change) => {
  const workspace = opened();
  const entry = pending(workspace, "WIELD-V1", "take up X");
  change(workspace.lexicon, entry);
  expect(workspace.lexicon.get(entry.sense).json["SEM-STRUC"].DEAL).toEqual({ AGENT: role(1), THEME: role(2) });
});

test("a role that a person wrote is never dropped", () => {
  expect(() => editSense(opened().lexicon, "ada", "WIELD-V1", { concept })).toThrow(/DEAL has no role INSTRUMENT/);
});
