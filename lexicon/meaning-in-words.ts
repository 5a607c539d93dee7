import { inWords } from "../ontology/concept.js";
import type { Ontology } from "../ontology/ontology.js";
import { ownPhrases } from "./own-phrases.js";
import { act } from "./paraphrase/acts.js";
import { type Frame, outermostFirst } from "./paraphrase/frames.js";
import { Things } from "./paraphrase/things.js";
import type { Sense } from "./sense.js";

/**
 * A sense's SEM-STRUC in plain words, with the letters of its pattern: "begin X (an event)" for "kick off X". A noun's or
 * an adjective's phrases get letters only `withPhrases`, for a page that shows them.
 */
export function meaningInWords(ontology: Ontology, sense: Sense, { withPhrases = false } = {}): string {
  const things = new Things(ontology, sense, act, withPhrases ? ownPhrases(sense) : []);
  const say = (frame: Frame): string => {
    if (sense.category === "V") return act(things, frame);
    return sense.category === "N" ? things.thing(frame) : things.quality(frame);
  };
  const parts: string[] = [];
  for (const frame of outermostFirst(things.frames)) {
    if (things.said.has(frame.key) || (parts.length > 0 && frame.slots.length === 0)) continue;
    things.said.add(frame.key);
    parts.push(say(frame));
  }
  const [procedure] = [sense.json["MEANING-PROCEDURES"] ?? []].flat(2);
  const otherwise =
    typeof procedure === "string" ? `what the procedure “${inWords(procedure)}” works out` : "no meaning of its own";
  return parts.join("; ") || otherwise;
}
