// A SET in words: "a group of 4 legs", "number 3 in a series".
import { pluralOf } from "../../english/nouns.js";
import { PLACES } from "../../english/pattern.js";
import { inWords } from "../../ontology/concept.js";
import { type Frame, fillerOf, type Slot, without } from "./frames.js";
import { joined, listed } from "./wording.js";

/** What speaks of the members. */
interface Speaker {
  frames: Map<string, Frame>;
  topic?: string;
  filler(slot: Omit<Slot, "name">): string;
  fillers(frame: Frame, name: string): string | undefined;
  slots(frame: Frame, isEvent: boolean): string;
}

/** These say no more than a plural does. */
const ANY_SIZE = ["more than 1", "at least 1"];

/** "citizens of Italy" for "a citizen of Italy". Undefined where a verb would have to agree, or nothing is counted. */
function inPlural({ frames }: Speaker, filler: unknown, words: string): string | undefined {
  if (PLACES.includes(words)) return words;
  const name = inWords(frames.get(String(filler))?.concept ?? String(filler));
  const opening = [`a ${name}`, `an ${name}`].find((one) => words.startsWith(one));
  const rest = words.slice(opening?.length);
  return opening && !/^ (that|or) /.test(rest) ? pluralOf(name) + rest : undefined;
}

export function setInWords(things: Speaker, frame: Frame): string {
  if (frame.slots.length > 1 && frame.slots.every(({ name }) => name === "ELEMENTS"))
    return joined(things.fillers(frame, "ELEMENTS"), "together");
  const members = frame.slots.find(({ name }) => name === "MEMBER-TYPE" || name === "ELEMENTS");
  const member = members && members.filler !== things.topic && things.filler(members);
  const size = things.fillers(frame, "CARDINALITY")?.replace("above", "more than").replace("below", "fewer than");
  const place = fillerOf(frame, "ORDINALITY");
  const others = without(frame, members?.name ?? "", "ORDINALITY", "CARDINALITY", "QUANT", "DETERMINATE", "COMPLETE");
  const rest = things.slots(others, false);
  const each = member && `each ${member}`;
  if (place !== undefined) return listed(`number ${things.filler({ filler: place })} in a series`, each, rest);
  const plural = member && size !== "1" && inPlural(things, members.filler, member);
  if (!plural) return listed(joined("a group", size && `of ${size}`), each, rest);
  return listed(joined("a group of", !ANY_SIZE.includes(size ?? "") && size, plural), rest);
}
