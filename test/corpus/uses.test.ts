import { expect, test } from "vitest";
import { parseSentence } from "../../corpus/match.js";
import { usesIn } from "../../corpus/uses.js";
import { addText, emptyWorkspace } from "../support/workspace.js";

const written = ({ kind, lemma, preposition }) => `${kind} ${lemma}${preposition && ` +${preposition}`}`;

test.each([
  [
    "The old clerks quickly put the meetings off.",
    "adjective old, noun clerk, adverb quickly, expression put off, noun meeting",
  ],
  ["Mary has put 3 cups on the table.", "verb put +on, noun cup, noun table"],
  ["It consists of parts.", "verb consist +of, noun part"],
  ["She looked after the children.", "expression look after, noun child"],
  ["She apologised for the colours.", "verb apologize +for, noun color"],
  ["He worked in a bank.", "verb work +in, noun bank"],
  ["It reminded her of home.", "verb remind +of, noun home"],
  ["Sales rose according to plan.", "noun sale, verb rise, noun plan"],
  ["We sat in the sun.", "verb sit +in, noun sun"],
  ["The wedding took place on Friday.", "noun wedding, expression take place +on"],
  ["She took the place of her father.", "verb take, noun place, noun father"],
  ["They handed the clerks pink slips.", "verb hand, noun clerk, noun pink slip"],
  ["A palm tree grew for a long time.", "noun palm, noun tree, verb grow +for, adjective long, noun time"],
  ["Many Japanese firms lost 5 mln dlrs on smartwatches.", "noun firm, verb lose +on, noun smartwatch"],
  ["Prices rose five per cent today.", "noun price, verb rise, adverb today"],
  ["They sang in the midst of the storm, in spite of yourselves.", "verb sing +in, noun storm"],
  ["It was the very man.", "noun man"],
  ["The oxen cost ten shekels.", "noun ox, verb cost, noun shekel"],
  ["He brushed his teeth.", "verb brush, noun tooth"],
  ["She lay on the bed.", "verb lie +on, noun bed"],
  ["Hens lay eggs.", "noun hen, verb lay, noun egg"],
  ["He slew the whalemen.", "verb slay, noun whaleman"],
  ["They hanged the thief.", "verb hang, noun thief"],
  ["She shewed her loue and her feare to the king.", "noun king"],
  ["They opened two cafés.", "verb open, noun cafe"],
  ["The attorneys general met.", "noun attorney general, verb meet"],
  ["The courts-martial ended.", "noun court-martial, verb end"],
  ["He wore dungarees and trousers.", "verb wear, noun dungarees, noun trousers"],
  ["They bought it.", "verb buy"],
  ["They came up with a plan.", "expression come up +with, noun plan"],
])("%j uses %s", (sentence, uses) => expect(usesIn(parseSentence(sentence)).map(written).join(", ")).toBe(uses));

test("counts follow the chosen corpora, and each use has its best example", async () => {
  const workspace = emptyWorkspace();
  const { corpus } = workspace;
  const counts = async () => Object.fromEntries((await corpus.uses()).map(({ lemma, count }) => [lemma, count]));
  await addText(workspace, "so we put it off\nThe clerk put the meeting off.", "a");
  expect(corpus.countingState()).toMatchObject({ words: 11, counted: 0 });
  expect(await counts()).toMatchObject({ "put off": 2, clerk: 1 });
  expect(corpus.example((await corpus.uses())[0].example)).toBe("The clerk put the meeting off.");
  await addText(workspace, "They put off the vote.", "b");
  expect(await counts()).toMatchObject({ "put off": 3, vote: 1 });
  await corpus.call("chooseCorpora", ["b"]);
  expect(await counts()).toEqual({ "put off": 1, vote: 1 });
  expect(await corpus.call("frequencies", ["put X off", "take on X"])).toEqual([
    { sentences: 1, estimated: false },
    { sentences: 0, estimated: false },
  ]);
  await corpus.call("removeCorpus", "b");
  expect(await counts()).toEqual({});
});
