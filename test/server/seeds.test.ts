import { expect, test } from "vitest";
import { served, unescaped } from "../support/site.js";
import { starterWorkspace } from "../support/workspace.js";

const site = await served(starterWorkspace());
const listed = ({ html }) => [...html.matchAll(/name="seed" value="([^"]+)"/g)].map(([, id]) => id);
const linkNamed = ({ html }, name) => unescaped(new RegExp(`href="([^"]+)"[^>]*>${name}<`).exec(html)[1]);

test("each part of speech has a tab, which keeps the filter", async () => {
  const verbs = await site.get("/seeds?word=dis&region=WORK-EVENT");
  expect(listed(verbs)).toEqual(["DISMISS-V1"]);
  const nouns = await site.get(linkNamed(verbs, "Nouns"));
  expect(listed(nouns)).toEqual(["DISEASE-N1", "DISMISSAL-N1", "DISPUTE-N1", "DISTANCE-N1"]);
  expect(nouns.text).not.toContain("transitive");
  expect(nouns.html).toContain('name="kind" value="noun"');
  expect(listed(await site.get("/seeds?kind=adjective&concept=wealth"))).toEqual(["POOR-ADJ1", "RICH-ADJ1"]);
});

test("a word of another part of speech is pointed to", async () => {
  const none = await site.get("/seeds?word=sofa");
  expect(listed(await site.get(linkNamed(none, "1 seed")))).toEqual(["SOFA-N1"]);
  expect((await site.get("/seeds?word=zzz")).text).toContain("No seed matches.");
});

test.each([
  ["SOFA-N1", /It means SOFA , a kind of FURNITURE .*He fell asleep on the sofa/],
  ["CAR-N1", /Kinds of it: AIRPLANE , AUTOMOBILE .*No sentence shows it.*already: bicycle, truck/],
  ["TINY-ADJ1", /its noun SIZE 0.05 , which is the low end of the scale/],
  ["UNEMPLOYED-ADJ1", /its noun EMPLOYMENT-STATUS UNEMPLOYED \./],
])("the page of %s has its place in the ontology, and nothing that only verbs have", async (id, place) => {
  const { text } = await site.get(`/seeds/${id}`);
  expect(text).toMatch(place);
  expect(text).not.toMatch(/Template|GMR|Subjects|verb/);
  expect((await site.get(`/senses/${id}`)).html).toContain(`href="/seeds/${id}"`);
});

test("a noun's own sentence is saved, and leads on to a run", async () => {
  const form = await site.post("/seeds/CAR-N1", "sentences=The+car+would+not+start.&then=learn");
  expect(form.path).toBe("/runs/new?seed=CAR-N1");
  expect((await site.get("/seeds/CAR-N1")).text).toContain("The car would not start.");
});
