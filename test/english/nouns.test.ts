import { expect, test } from "vitest";
import { countedLemma, isPlural, nounForms, nounLemma, pluralOf, singularOf } from "../../english/nouns.js";
import { inPlural, pronounsFor } from "../../english/phrases.js";

const pairs = (table: string): string[][] => table.split(/,\s+/).map((pair) => pair.split(":"));

const BOTH_WAYS = pairs(`hero:heroes, potato:potatoes, mosquito:mosquitoes, photo:photos,
  piano:pianos, radio:radios, fireman:firemen, chairwoman:chairwomen, human:humans, shaman:shamans, talisman:talismans,
  child:children, grandchild:grandchildren, foot:feet, tooth:teeth, goose:geese, mongoose:mongooses, mouse:mice,
  house:houses, life:lives, housewife:housewives, bookshelf:bookshelves, calf:calves, roof:roofs, belief:beliefs,
  safe:safes, city:cities, day:days, soliloquy:soliloquies, box:boxes, church:churches, stomach:stomachs,
  monarch:monarchs, quiz:quizzes, bus:buses, crisis:crises, criterion:criteria, camera:cameras, brother:brothers`);

test.each(BOTH_WAYS)("one %s, two %s", (noun, plural) => {
  expect([pluralOf(noun), inPlural(noun)]).toEqual([plural, `the ${plural}`]);
  expect([singularOf(plural), nounLemma(plural), countedLemma(plural)]).toEqual([noun, noun, noun]);
  expect([isPlural(noun), isPlural(plural)]).toEqual([false, true]);
});

test.each(
  pairs(`sheep:sheep, deer:deer, goldfish:goldfish, aircraft:aircraft, series:series, people:people, person:people,
  black sheep:black sheep, ice cream:ice creams, point of view:points of view, mother-in-law:mothers-in-law,
  check-in:check-ins, superhero:superheroes, smartwatch:smartwatches`),
)("the plural of %s is %s", (noun, plural) => expect(pluralOf(noun)).toBe(plural));

test.each(pairs("person:persons, cactus:cacti, cactus:cactuses, fish:fishes, hearing aid:hearing aids"))(
  "%s is also searched as %s",
  (noun, plural) => expect(nounForms(noun)).toContain(plural),
);

test.each(
  pairs(
    "whalemen:whaleman, superheroes:superhero, blogs:blog, means:means, specimen:specimen, sheep:sheep, people:people",
  ),
)("%s is looked up as %s", (word, lemma) => expect(nounLemma(word)).toBe(lemma));

test.each(pairs("oxen:ox, shekels:shekel, physics:physics"))("%s is counted as %s", (word, lemma) =>
  expect(countedLemma(word)).toBe(lemma),
);

test.each(["people", "police", "scissors", "trousers", "clothes", "taxis", "critics", "points of view"])(
  "%s is plural",
  (noun) => expect(isPlural(noun)).toBe(true),
);

test.each(["news", "gas", "lens", "glass", "physics", "analysis", "specimen", "sheep", "box of tools", "sports car"])(
  "%s is not plural",
  (noun) => expect(isPlural(noun)).toBe(false),
);

test.each(pairs("the policemen:their, the policeman:his, the bus:its, Charles:his, James:his"))(
  "%s agrees with %s",
  (subject, possessive) => expect(pronounsFor(subject).possessive).toBe(possessive),
);
