import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { queryOf } from "../../corpus/query.js";

const marked = (pattern, sentence) =>
  queryOf(pattern)
    .decide(sentence)
    ?.spans.map((span) => sentence.slice(...span))
    .join(" ");

const CASES = {
  particles: [
    ["take on", "She took the new clerk on.", "took on"],
    ["take on", "Two clerks were taken on in May.", "taken on"],
    ["rope in", "The mill roped six weavers in.", "roped in"],
    ["take on", "Take it on, take on more.", "Take on take on"],
    ["run off", "The dog ran, suddenly, off towards the gate.", "ran off"],
    ["take on", "They took approx. 40 workers on.", "took on"],
    ["put off", "We put the 5 p.m. Friday meeting off.", "put off"],
    ["call off", "They called the 3 p.m. board meeting off.", "called off"],
    ["deal with", "WE DEAL WITH BROKERS.", "DEAL WITH"],
    ["bring in", "Bring the wine that we bought in Rome.", undefined],
  ],
  "an adjective after the article": [
    ["take a close look at X", "The auditors took a close look at the books.", "took close look at"],
    ["give X a raw deal", "The mill gave its weavers a raw deal.", "gave raw deal"],
    ["take a close look", "She took a seat for a close look.", undefined],
  ],
  "nouns that look like verbs": [
    ["take on", "Here is my take on it.", undefined],
    ["take on", "He sees it as a modern take on old tools.", undefined],
    ["sign on", 'They hung a "Closed" sign on the door.', undefined],
    ["take on", "That was her take on the matter.", undefined],
    ["take on", "We let her take on the job.", "take on"],
    ["sell out", "It was a sold-out show.", undefined],
  ],
  "objects where the pattern has places": [
    ["take on X", "She took her seat on the stage.", undefined],
    ["take X on Y", "She took her seat on the stage.", "took on"],
    ["take X on Y", "She took on a clerk.", undefined],
    ["take X on Y", "She took the clerk on.", undefined],
    ["take on X", "She was taken on a tour.", undefined],
    ["take X on Y", "She was taken on a tour.", "taken on"],
    ["take on X", "We like the stance he took on the issue.", undefined],
    ["take on X", "We like the clerk that he took on.", "took on"],
    ["take on X", "They took the matter to court on Friday.", undefined],
    ["take on X", "They took him on last year.", "took on"],
    ["put on X", "They put pressure on prices.", undefined],
    ["put on X", "We put a cap on how much they spend.", undefined],
    ["put in X", "We have put in place a new system.", undefined],
    ["pull out X", "He pulled the guts out of the fish.", undefined],
    ["go for X", "It has gone up for producers.", undefined],
    ["go for X", "She went to the shop for milk.", undefined],
    ["go for X", "The dog went straight for the postman.", "went for"],
    ["call on X", "She called on Monday.", undefined],
    ["give up X", "In the end he gave up.", undefined],
    ["give up X", "He gave up two years ago.", undefined],
    ["give up X", "He gave up smoking.", "gave up"],
    ["find out X", "We found out what it was.", "found out"],
    ["look for X", "What are you looking for?", "looking for"],
    ["turn X into Y", "The barn turned into a studio.", undefined],
    ["employ X", "The mill employs more than 500 people.", "employs"],
    ["reduce X", "We must reduce or end the subsidies.", "reduce"],
    ["run X", "She runs every morning.", undefined],
  ],
  "a pattern without places, which has room for one object": [
    ["give in", "At last he gave in.", "gave in"],
    ["give in", "They gave in their essays.", "gave in"],
    ["give in", "She gave a talk in Rome.", undefined],
    ["give in", "The evidence was given in court.", undefined],
    ["take on", "She took her seat on the stage.", undefined],
    ["put on hold", "They put the plan on hold.", "put on hold"],
    ["employ", "The mill employs weavers.", "employs"],
  ],
  spellings: [
    ["dial in", "She dialled in from home.", "dialled in"],
    ["fuel up", "We fuelled up before dawn.", "fuelled up"],
    ["apologize for", "He apologised for the delay.", "apologised for"],
    ["take offense at", "She took offence at the remark.", "took offence at"],
    ["figure out", "They ﬁgured it out.", "ﬁgured out"],
    ["carry out", "They car\u00ADried out the plan.", "car\u00ADried out"],
    ["sauté X", "He sauteed the onions.", "sauteed"],
    ["cooperate with X", "They co-operated with us.", "co-operated with"],
    ["rewrite", "She rewrote the rules.", "rewrote"],
    ["be in charge of", "She's in charge of the mill.", "'s in charge of"],
    ["second-guess X", "Nobody second-guessed the judge.", "second-guessed"],
    ["follow up", "I want to follow-up with her.", "follow up"],
    ["found out", "We find out tomorrow.", "find out"],
  ],
  idioms: [
    ["take a shot at X", "He took another shot at the title.", "took shot at"],
    ["take a shot at X", "He took the man who shot at us.", undefined],
    ["put X on hold", "They put the whole plan on hold.", "put on hold"],
    ["put X on hold", "The plan was put on hold.", "put on hold"],
    ["force X open", "She forced the old door open.", "forced open"],
    ["let X go", "The firm let two clerks go.", "let go"],
    ["make X redundant", "The bank made forty tellers redundant.", "made redundant"],
    ["send X packing", "She sent the salesman packing.", "sent packing"],
    ["take X seriously", "Nobody took the warning seriously.", "took seriously"],
    ["call it quits", "After ten years they called it quits.", "called it quits"],
    ["toss and turn", "He tossed and turned all night.", "tossed and turned"],
    ["make ends meet", "They could barely make ends meet.", "make ends meet"],
    ["get rid of X", "We got rid of the old sofa.", "got rid of"],
    ["throw in the towel", "The champion threw in the towel.", "threw in towel"],
    ["come to the aid of X", "A neighbour came to the aid of the boy.", "came to aid of"],
    ["show X the ropes", "She showed the new clerk the ropes.", "showed ropes"],
    ["lay X to rest", "They laid the rumor to rest.", "laid to rest"],
    ["take place", "Tractors took the place of horses.", undefined],
    ["take the place of X", "Tractors took the place of horses.", "took place of"],
    ["take place", "Take the cage and place it by the door.", undefined],
    ["go in", "But she went in there!", "went in"],
    ["put back", "Take out the battery and put it back in.", "put back"],
    ["make good", "They make good decisions.", undefined],
  ],
  "words far apart, and a noun before its verb": [
    ["provide a service", "They provided a slick and professional service.", "provided service"],
    ["pay attention to X", "She paid a great deal of attention to the details.", "paid attention to"],
    ["do work", "I admire the work she does.", "work does"],
    ["do work", "the work she does", "work does"],
    ["take advantage of X", "No advantage was taken of him.", "advantage taken of"],
    ["make a decision", "The decision that the board made was final.", "decision made"],
    ["make a decision", "A decision has to be made soon.", "decision made"],
    ["make a decision", "The decision made him angry.", undefined],
  ],
  "the notation": [
    ["make up one's mind", "She made up her mind.", "made up mind"],
    ["make up one's mind", "She made her mind up.", "made mind up"],
    ["make up one's mind", "Her mind was made up.", "mind made up"],
    ["lose one's life", "They lost their lives.", "lost lives"],
    ["lose one's head", "The statue lost a head.", undefined],
    ["pull X's leg", "He was only pulling the new clerk's leg.", "pulling leg"],
    ["pull someone's leg", "Stop pulling my leg!", "pulling leg"],
    ["pull X's leg", "The child pulled a leg off the doll.", undefined],
    ["teach someone a lesson", "That will teach the bully a lesson.", "teach lesson"],
    ["take something into account", "We took the costs into account.", "took into account"],
    ["take something into account", "We took into account all of the costs.", "took into account"],
    ["pride yourself on", "They pride themselves on their bread.", "pride themselves on"],
    ["pull oneself together", "She pulled herself together.", "pulled herself together"],
    ["pull oneself together", "She pulled the team together.", undefined],
    ["turn X into Y", "They turned the barn into a studio.", "turned into"],
    ['"take on"', "We took on a clerk.", "took on"],
    ["To Take Sb On", "We took a clerk on.", "took on"],
    ["talk X into doing Y", "She talked him into selling the house.", "talked into"],
    ["talk X into doing Y", "She talked into the microphone.", undefined],
    ["make up one's mind to do X", "He made up his mind to leave.", "made up mind"],
    ["go on to do X", "She went on to win the race.", "went on"],
    ["go on to do X", "The show went on.", undefined],
    ["let on that X", "He never let on that he knew.", "let on"],
    ["let on that X", "He never let on he knew.", "let on"],
    ["step down (from X)", "She stepped down.", "stepped down"],
    ["step down (from X)", "She stepped down from the board.", "stepped down from"],
    ["facetime X", "She facetimed her mother.", "facetimed"],
  ],
};

describe.each(Object.entries(CASES))("%s", (_, cases) => {
  test.each(cases)("%s in %j", (pattern, sentence, words) => expect(marked(pattern, sentence)).toBe(words));
});

test.each([
  ["take on X", "She took on a clerk.", { order: "joined", loose: false }],
  ["take on X", "She took him on.", { order: "separated-by-pronoun", loose: false }],
  ["agree on X", "She agreed with him on a price.", { order: undefined, loose: true }],
  ["turn X into Y", "They turned the barn into a studio.", { loose: false }],
])("where the object of %s stands in %j", (pattern, sentence, match) =>
  expect(queryOf(pattern).decide(sentence)).toMatchObject(match),
);

test.each([
  ["take on X", "The mill took on all of the new clerks in May.", "X: all of the new clerks"],
  ["take on X", "Two clerks were taken on.", "X: Two clerks"],
  ["turn X into Y", "They turned the old barn into a studio.", "X: the old barn, Y: a studio"],
  ["take a shot at X", "He took a shot at the deer at dawn.", "X: the deer"],
  ["pull X's leg", "He was pulling the new clerk's leg.", "X: the new clerk"],
  ["take on", "The mill took on a clerk.", ""],
])("the places of %s in %j hold %j", (pattern, sentence, filled) => {
  const { fillers } = queryOf(pattern).decide(sentence);
  expect(fillers.map(({ place, span }) => `${place}: ${sentence.slice(...span)}`).join(", ")).toBe(filled);
});

test("marks and fillers never overlap, whatever the words", () => {
  const word = fc.constantFrom(..."she took was taken put the clerk on up of it that what to , 's 40 about".split(" "));
  const pattern = fc.constantFrom("take on X", "take X on Y", "put X up to Y", "take X's clerk", "take X");
  fc.assert(
    fc.property(pattern, fc.array(word, { maxLength: 12 }), (typed, words) => {
      const { spans = [], fillers = [] } = queryOf(typed).decide(words.join(" ")) ?? {};
      const cuts = [...spans, ...fillers.map(({ span }) => span)].sort((a, b) => a[0] - b[0]).flat();
      expect(cuts).toEqual(cuts.toSorted((a, b) => a - b));
    }),
    { numRuns: 1000, seed: 22 },
  );
});

test("a sentence longer than the parser's buffer is read to its end", () => {
  expect(marked("take on", `${"We talked, and then ".repeat(200)}she took on a clerk.`)).toBe("took on");
});
