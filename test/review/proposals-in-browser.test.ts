import { expect, test } from "vitest";
import { setPolicy } from "../../review/decisions.js";
import { history } from "../../review/history.js";
import { exportFiles } from "../../review/sharing/export-files.js";
import { chromiumPath, openBrowser, served } from "../support/site.js";
import { pendingConcept, pendingNarrower, starterWorkspace } from "../support/workspace.js";

async function pageOf(browser, url, name) {
  const page = await browser.newPage({ baseURL: url });
  await page.goto("/entries");
  await page.getByLabel("Your name").fill(name);
  await page.getByRole("button", { name: "Use this name" }).click();
  return page;
}
const approval = (page) => page.getByRole("button", { name: /^Approve/ });

test.skipIf(!chromiumPath)("two reviewers approve proposals, through double clicks, Back and undo", async () => {
  const workspace = starterWorkspace();
  const { lexicon, db } = workspace;
  setPolicy(lexicon, { approvals: 2, sample: 0 });
  pendingConcept(workspace, "bar stool", "FURNITURE");
  pendingNarrower(workspace, "CLEAN-V1", "mop X", "INSTRUMENT", "MOP");
  const [{ url }, browser] = [await served(workspace), await openBrowser()];
  const [ada, ben] = [await pageOf(browser, url, "Ada"), await pageOf(browser, url, "Ben")];
  const exported = () =>
    [...exportFiles(lexicon.refresh(), {}).files.keys()].filter((path) => /STOOL/.test(path)).sort();
  const approveTwice = async (page) => {
    await approval(page).dblclick();
    await page.getByText("Saved: approve").waitFor();
  };

  for (const page of [ada, ben]) await page.goto("/entries/1");
  await approveTwice(ada);
  expect(exported()).toEqual([]);
  await ada.goBack();
  await ada.getByText("It waits for a second review.").waitFor();
  expect(await approval(ada).count()).toBe(0);

  await approveTwice(ben);
  expect(exported()).toEqual(["concepts/BAR-STOOL.ont", "words/BAR_STOOL.word"]);
  await ben.goBack();
  await ben.getByText("It is in the ontology.").waitFor();
  await ben.getByRole("button", { name: "Undo" }).first().click();
  await ben.getByText("blind second review").waitFor();
  expect(exported()).toEqual([]);

  for (const page of [ada, ben]) {
    await page.goto("/entries/next?text=mop");
    await page.getByText("it adds INSTRUMENT MOP").waitFor();
    await approveTwice(page);
  }
  expect(lexicon.get("MOP-V1").json).not.toHaveProperty("LEARNED");
  expect(history(db, 5).map(({ who, action }) => `${who} ${action}`)).toEqual([
    "Ben approve",
    "Ada approve",
    "Ben undo",
    "Ben approve",
    "Ada approve",
  ]);
});
