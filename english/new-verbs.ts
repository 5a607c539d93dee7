import { groupBy, lazy } from "../common/collections.js";
import { everyVerbForm, lemmaOf } from "./inflect.js";

const [SHORTEST_ENDING, LONGEST_ENDING] = [4, 7];

const byEnding = lazy(() => groupBy(everyVerbForm(), (form) => form.slice(-SHORTEST_ENDING)));

/** Does to a form what turns another form into its verb: "facetimed" loses a "d", as "timed" does. */
function byAnalogy(form: string, known: string): string {
  const verb = lemmaOf(known) ?? known;
  let shared = 0;
  while (shared < verb.length && known[shared] === verb[shared]) shared++;
  return form.slice(0, form.length - known.length + shared) + verb.slice(shared);
}

/** The base of any verb. For one that no dictionary has, it follows the known verbs that end most like it. */
export function guessBase(form: string): string {
  const known = lemmaOf(form);
  if (known || !/^.{2,}(ed|ing|[^s]s)$/.test(form)) return known ?? form;
  const similar = byEnding().get(form.slice(-SHORTEST_ENDING)) ?? [];
  for (let length = LONGEST_ENDING; length >= SHORTEST_ENDING; length--) {
    const guesses = similar
      .filter((other) => other.endsWith(form.slice(-length)))
      .map((other) => byAnalogy(form, other));
    const [commonest] = [...groupBy(guesses, (guess) => guess)].sort((a, b) => b[1].length - a[1].length);
    if (commonest) return commonest[0];
  }
  return form.replace(/(ed|ing|s)$/, "");
}
