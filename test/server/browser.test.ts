import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { chromium } from "playwright-core";
import { beforeAll, describe, expect, test } from "vitest";
import { countByStatus } from "../../review/queue.js";
import { serve } from "../../server/app.js";
import { file, later } from "../support/cleanup.js";
import { scriptedEndpoint } from "../support/endpoint.js";
import { onPath } from "../support/programs.js";
import { starterWorkspace, variablesFor } from "../support/workspace.js";

const executablePath = onPath("chromium", "chromium-browser", "google-chrome");
const axe = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

describe.skipIf(!executablePath)("in Chromium", async () => {
  const workspace = starterWorkspace(variablesFor(await scriptedEndpoint()));
  const site = {};
  beforeAll(async () => {
    const { url, close } = await serve(workspace, { port: 0, host: "127.0.0.1" });
    const browser = await chromium.launch({ executablePath, args: ["--disable-quic"] });
    later(close);
    later(() => browser.close());
    Object.assign(site, {
      page: await browser.newPage({ baseURL: url }),
      plain: await browser.newPage({ baseURL: url, javaScriptEnabled: false }),
    });
  });
  const press = (page, name) => page.getByRole("button", { name }).first().click();
  const key = (letter) => Promise.all([site.page.waitForEvent("load"), site.page.keyboard.press(letter)]);

  test("seeds are found, changed and run", async () => {
    const { page } = site;
    await page.goto("/seeds/EMPLOY-V3");
    await page.getByLabel("Objects").fill("janitor");
    await press(page, /^Save$/);
    await page.getByText("employed a janitor").first().waitFor();
    await page.goto("/seeds");
    await page.getByLabel("Concept").fill("hire");
    await press(page, "Filter");
    await page.getByLabel("Tick all").check();
    await press(page, "Learn from the ticked");
    await press(page, "Start");
    await page.getByText("3 of 3 done").waitFor();
    expect(countByStatus(workspace.db).pending).toBeGreaterThan(3);
  });

  test("entries are reviewed with single keys", async () => {
    const { page } = site;
    const heading = () => page.locator("h1").innerText();
    await page.goto("/entries/next");
    await key("a");
    const second = await heading();
    await page.keyboard.press("w");
    await page.keyboard.type("a rare usage");
    await key("Enter");
    expect(workspace.db.column("SELECT reason FROM entries WHERE status = 'rejected'")).toEqual(["a rare usage"]);
    await key("u");
    expect(await heading()).toBe(second);
    await key("s");
    await key("e");
    await page.getByLabel("Definition").fill("to add to the staff");
    const warning = page.waitForEvent("dialog").then((dialog) => dialog.dismiss().then(() => dialog.type()));
    await page.getByRole("link", { name: "Discard" }).click({ noWaitAfter: true });
    expect(await warning).toBe("beforeunload");
    await press(page, "Save and approve");
    await page.getByText("Saved: edit and approve").waitFor();
    expect(workspace.db.column("SELECT body ->> 'DEF' FROM entries WHERE status = 'approved'")).toContain(
      "to add to the staff",
    );
    expect(countByStatus(workspace.db)).toMatchObject({ approved: 2, rejected: 0 });
  });

  test("a corpus is uploaded and searched, and a hit is attached and validated", async () => {
    const { page } = site;
    await page.goto("/corpora");
    await page.getByLabel("Files").setInputFiles(file("news.txt", "The mill roped six weavers in."));
    await press(page, "Upload");
    await page.getByText("6 words added").waitFor();
    await page.goto("/corpus");
    await page.getByLabel("Expression").fill("rope in");
    await press(page, "Search");
    await page.getByRole("radio").waitFor();
    expect(await page.locator(".line mark").allInnerTexts()).toEqual(["roped", "in"]);
    expect(await page.getByRole("button", { name: "Attach" }).count()).toBe(0);
    await page.getByRole("radio").check();
    await page.getByLabel("Sense to attach").fill("hire-v1");
    await press(page, "Attach");
    await page.getByText('does not use "hire X" as a verb').waitFor();
    await page.goBack();
    await page.getByRole("radio").check();
    await page.getByLabel("Sense to attach").fill("hire-v1");
    await press(page, "Validate");
    await page.getByText("1 of 1 done").waitFor();
    expect(workspace.lexicon.get("ROPE-V1").json.EX).toContain("The mill roped six weavers in.");
  });

  test("a turned-down candidate is rescued without JavaScript", async () => {
    const { plain } = site;
    await plain.goto("/entries?status=turned-down");
    await plain.getByRole("link", { name: "blow up X" }).click();
    await press(plain, "Rescue");
    await plain.getByText("Saved: restore").waitFor();
    expect(workspace.lexicon.get("BLOW-V1").json.LEARNED).toBe(true);
  });

  test.each(
    `/ /seeds /seeds/EMPLOY-V3 /seeds?kind=noun /seeds/SOFA-N1 /seeds/TINY-ADJ1 /runs /runs/new?seed=GUESS-V1 /runs/1 /runs/1/exchanges?task=EMPLOY-V3 /runs/compare?run=1&run=2 /entries
     /entries/1?did=1 /entries/1/edit /entries/1/move?word=visit /entries/by-seed /team /decisions/1 /decisions /corpus?q=rope+in /corpus/discover?verb=rope /corpora /words /words/TAKE /concepts
     /concepts/SUBMIT /inversions /gaps /gaps/ignored /gaps/teach?word=buff&category=verb&search=polish /corpus?q=rope+in+X&view=meanings /experience /exports /nowhere`.split(
      /\s+/,
    ),
  )("%s passes axe's checks", async (path) => {
    expect((await site.page.goto(path)).status()).toBe(path === "/nowhere" ? 404 : 200);
    const { violations } = await site.page.evaluate(`${axe}; axe.run()`);
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  });
});
