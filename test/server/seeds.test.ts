import { expect, test } from "vitest";
import { setConcept } from "../../review/concepts.js";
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
  ["SOFA-N1", /He fell asleep on the sofa.*It means SOFA , a kind of FURNITURE/],
  ["CAR-N1", /No sentence shows it.*already: bicycle, truck.*Kinds of it: AIRPLANE , AUTOMOBILE/],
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

test("a seed whose example needs a blocked row says so, and offers to unblock that row alone", async () => {
  const workspace = starterWorkspace();
  const { lexicon } = workspace;
  const row = (filler) => ({ slot: "beneficiary", facet: "sem", filler });
  const hire = lexicon.ontology.find("HIRE");
  const [parent] = lexicon.ontology.parents("HIRE").map((name) => lexicon.ontology.find(name));
  const others = ({ local = [] }) => local.filter(({ slot }) => slot !== "beneficiary");
  const own = await served(workspace);
  expect((await own.get("/seeds/EMPLOY-V3")).text).not.toContain("Unblock");

  setConcept(lexicon, "ada", {
    ...parent,
    local: [...others(parent), ...["@HUMAN", "@FURNITURE", "@VEHICLE"].map(row)],
  });
  const block = lexicon.ontology
    .rows("HIRE", "beneficiary")
    .filter(({ filler, origin }) => filler !== "@FURNITURE" && origin !== "HIRE")
    .map(({ slot, facet, filler, origin }) => ({ slot, facet, filler, from: `@${origin}` }));
  setConcept(lexicon, "ada", { ...hire, local: others(hire), block });
  const { text, html } = await own.get("/seeds/EMPLOY-V3");
  expect(text).toMatch(/BENEFICIARY of HIRE may only be FURNITURE: HIRE blocks HUMAN/);
  const keys = [...html.matchAll(/name="unblock" value="([^"]+)"/g)].map(([, key]) => unescaped(key));
  expect(keys).toEqual([expect.stringContaining("HUMAN")]);
  expect((await own.post("/concept-editor?concept=HIRE", { unblock: keys[0] })).status).toBe(200);
});
