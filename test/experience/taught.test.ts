import { expect, test } from "vitest";
import { decide } from "../../review/decisions.js";
import { getEntry } from "../../review/entries.js";
import { chromiumPath, openBrowser, served, unescaped } from "../support/site.js";
import { pending, starterWorkspace } from "../support/workspace.js";
import { decideOn, learned, PLAIN } from "./support.js";

const KIND = "entries that name a part of the body.";
const texts = async (workspace) => (await learned(workspace)).style.rulings.map(({ text }) => text);
const valueIn = (html, pattern) => unescaped(pattern.exec(html)?.[1] ?? "");

async function reviewing(approved = []) {
  const workspace = starterWorkspace();
  decideOn(workspace, "approve", approved);
  const waiting = ["give X a hand", "set eyes on X", "lay a finger on X", "rope in X"].map((pattern, at) =>
    pending(workspace, "HIRE-V1", pattern, 0.95 - at / 100),
  );
  const site = await served(workspace);
  await site.get("/entries");
  /** What the next entry's page is told. */
  const reject = async ({ id }, reason) => {
    const next = await site.post("/decisions", { action: "reject", entry: id, reason, next: "/entries/next" });
    return site.get(valueIn(next.html, /href="([^"]+)" data-wait/));
  };
  const press = ({ html }) => {
    const form = html.slice(html.indexOf("data-slow"));
    const fields = [...form.matchAll(/name="(\w+)" value="([^"]*)"/g)].map(([, name, it]) => [name, unescaped(it)]);
    return site.post(valueIn(form, /action="([^"]+)"/), Object.fromEntries(fields));
  };
  return { workspace, site, waiting, reject, press };
}

test("a reason that gave no lesson is offered as a rule, and one click keeps it and stays on the entry", async () => {
  const { workspace, waiting, reject, press } = await reviewing();
  const told = await reject(waiting[0], "Body part");
  expect(told.text).toContain(`We reject ${KIND} It would move 2 waiting entries`);
  expect(await texts(workspace)).toEqual([]);
  const back = await press(told);
  expect(back.path).toMatch(new RegExp(`^/entries/${waiting[1].id}\\?`));
  expect(back.text).toContain("The rule is kept.");
  expect(await texts(workspace)).toEqual([`We reject ${KIND}`]);
  expect((await reject(waiting[1], "Body part")).text).toContain("It gave no new lesson.");
});

test("a new lesson is told once, and can be switched off from there", async () => {
  const { workspace, waiting, reject, press } = await reviewing(PLAIN);
  const told = await reject(waiting[0], "Body part");
  expect(told.text).toContain(`New lesson: The editors reject ${KIND} It moves 2 waiting entries`);
  expect((await reject(waiting[1], "Body part")).text).toContain("It gave no new lesson.");
  expect((await press(told)).text).toContain("The lesson is switched off.");
  expect(await texts(workspace)).toEqual([]);
  expect((await reject(waiting[2], "Body part")).text).toContain("It gave no new lesson.");
});

test.each(["", "Needs an article.", "Too specific", "See section 4."])("“%s” offers no rule", async (reason) => {
  const { waiting, reject } = await reviewing();
  expect((await reject(waiting[0], reason)).text).toContain("It gave no new lesson.");
});

test("nothing is told of a colleague's decision, and a form leads only to a page of this site", async () => {
  const { workspace, site, waiting } = await reviewing();
  const did = decide(workspace.lexicon, "someone else", "reject", [waiting[0]], "Body part");
  expect((await site.get(`/decisions/${did}/lessons`)).text).toContain("It gave no new lesson.");
  expect((await site.get("/decisions/999/lessons")).status).toBe(404);
  expect((await site.post("/experience/lessons", { text: "No slang", next: "elsewhere" })).path).toBe("/");
});

test.skipIf(!chromiumPath)("in a browser, the offer appears on the next entry's page", async () => {
  const { workspace, site, waiting } = await reviewing();
  const page = await (await openBrowser()).newPage();
  await page.goto(`${site.url}/entries/${waiting[0].id}`);
  await page.getByLabel("Reason for rejecting").fill("Body part");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Keep as a rule" }).click();
  await page.getByText("The rule is kept.").waitFor();
  expect(await page.locator("h1").textContent()).toBe("set eyes on X");
  await expect.poll(() => getEntry(workspace.db, waiting[2].id).score).toBeLessThan(0.3);
});
