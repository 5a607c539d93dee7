import type { Defined } from "../experience/types.js";

interface Question {
  seed: Defined;
  mwe: string;
  items: { sentence: string; expected: boolean }[];
}

const yes = (sentence: string) => ({ sentence, expected: true });
const no = (sentence: string) => ({ sentence, expected: false });

/** Twelve clear cases, written and labelled by a model. They show that a validator works, not how good it is. */
export const TEST_QUESTIONS: Question[] = [
  {
    seed: { verb: "postpone", definition: "to move to a later time", sentences: ["They postponed the wedding."] },
    mwe: "put off",
    items: [
      yes("The committee put off the vote until spring."),
      no("The smell of the kitchen put off several customers."),
      no("His rude manner put me off."),
      yes("She keeps putting off her visit to the dentist."),
    ],
  },
  {
    seed: { verb: "reject", definition: "to refuse to accept", sentences: ["The editor rejected the article."] },
    mwe: "turn down",
    items: [
      no("Please turn down the radio."),
      yes("The bank turned down our request for a loan."),
      yes("He was offered the post but turned it down."),
      no("Turn the heat down once the soup boils."),
    ],
  },
  {
    seed: { verb: "invent", definition: "to think of something untrue", sentences: ["He invented an alibi."] },
    mwe: "make up",
    items: [
      yes("The boy made up a story about a lost wallet."),
      no("Women make up half of the orchestra."),
      yes("I doubt her excuse; I think she made it up."),
      no("The maid made up the spare bed."),
    ],
  },
];
