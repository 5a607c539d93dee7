// A verb's frames as what its subject does: "hire X", "cease to restrain X", "lower the velocity of X".
import { inflect, lemmaOf } from "../../english/inflect.js";
import { writePlace } from "../../english/pattern.js";
import { verbIndex } from "../../english/synsets.js";
import { PREPOSITIONS } from "../../english/words.js";
import { inWords } from "../../ontology/concept.js";
import type { Argument } from "../sense.js";
import { type Frame, fillerOf, isDoer, isRelation, lesserAndGreater, without } from "./frames.js";
import type { Things } from "./things.js";
import {
  befalls,
  happensAlone,
  joined,
  listed,
  modalityWords,
  mostlyTakesObject,
  nameInWords,
  PHASES,
  scaleName,
  takesObject,
  withTheme,
} from "./wording.js";

/** Without the slot that says that the subject does it, which goes without saying. */
const ownDeed = ({ topic }: Things, frame: Frame): Frame => ({
  ...frame,
  slots: frame.slots.filter((slot) => !(isDoer(slot) && slot.filler === topic)),
});

function phaseAct(things: Things, frame: Frame): string {
  const scope = things.scope(frame);
  const phase = PHASES[String(fillerOf(frame, "PHASE"))]?.verb;
  const often = fillerOf(frame, "ITERATION") === "MULTIPLE" && "repeatedly";
  if (scope.key === things.topic) return joined(often, phase ?? "happen");
  if (!scope.concept) return joined(often, phase ?? "do", things.thing(ownDeed(things, scope)));
  if (phase === "carry through") return joined(often, act(things, scope));
  return joined(often, phase && `${phase === "end" ? "cease" : phase} to`, act(things, scope));
}

const scopeAct = (things: Things, scope: Frame): string =>
  scope.concept ? act(things, scope) : `do ${things.thing(scope)}`;

/** One who may do a thing does not give the permission. */
const PERMISSIONS: Record<string, string> = { "permit _": "permitted", "forbid _": "forbidden" };

function attitudeAct(things: Things, frame: Frame): string {
  const { verb, quality } = modalityWords(fillerOf(frame, "TYPE"), fillerOf(frame, "VALUE"));
  const whole = things.scope(frame);
  const scope = ownDeed(things, whole);
  const holder = fillerOf(frame, "ATTRIBUTED-TO") ?? things.topic;
  const view = holder !== things.topic && `in the view of ${things.filler({ filler: holder })}`;
  if (scope.key === things.topic) return listed(`be ${quality}`, things.slots(scope, false), view);
  const filled = (words: string): string =>
    listed(
      verb.replace("_", () => words),
      view,
    );
  const isOwnDeed = scope.slots.length < whole.slots.length && !!scope.concept;
  const permission = scope.slots.length < whole.slots.length && PERMISSIONS[verb];
  if (permission) return listed(`be ${permission} to ${scopeAct(things, scope)}`, view);
  if (isOwnDeed && verb.endsWith("want _")) return filled(`to ${act(things, scope)}`);
  if (!/(to|^not|perhaps|really) _$/.test(verb)) return filled(things.thing(scope));
  if (scope.slots.some(isDoer)) return listed(`make ${things.thing(scope)} ${quality}`, view);
  return filled(scopeAct(things, scope));
}

const SCALES: Record<string, string> = { MODALITY: "worth", SET: "number" };

/** A change whose effect is more or less of what held before. Undefined for any other. */
function scaleAct(things: Things, frame: Frame): string | undefined {
  const [before, after] = [fillerOf(frame, "PRECONDITION"), fillerOf(frame, "EFFECT")];
  const pair = lesserAndGreater(things.sense.meaning.frames).find(
    (two) => two.includes(String(before)) && two.includes(String(after)),
  );
  const state = pair && things.follow(after);
  if (!state) return undefined;
  things.said.add(String(before));
  for (const other of things.frames.values())
    if (/-THAN$/.test(String(fillerOf(other, "REPRESENTS")))) things.said.add(other.key);
  const owner =
    fillerOf(state, "DOMAIN") ?? fillerOf(state, "SCOPE") ?? fillerOf(state, "MEMBER-TYPE") ?? fillerOf(frame, "THEME");
  const scale =
    SCALES[state.concept ?? ""] ?? scaleName(String(fillerOf(state, "REPRESENTS") ?? state.concept ?? "degree"));
  const rises = pair[1] === after;
  if (owner === things.topic) return `${rises ? "rise" : "fall"} in ${scale}`;
  return `${rises ? "raise" : "lower"} the ${scale} of ${things.filler({ filler: owner })}`;
}

/** What befalls a subject that is the theme: "fall", "be hired by X". */
function undergone(things: Things, frame: Frame, name: string): string {
  const [verb = "", ...more] = name.split(" ");
  const rest = things.slots(without(frame, "THEME", "REPRESENTS"), true);
  if (!verbIndex().has(verb)) return joined(`undergo ${things.thing({ ...frame, slots: [] })}`, rest);
  const isActive = more.some((word) => !PREPOSITIONS.has(word)) || (!frame.slots.some(isDoer) && happensAlone(verb));
  return joined(isActive ? name : joined("be", inflect(verb).participle, ...more), rest);
}

/** The verb that a concept's name is or starts with: "train" for TRAINING. */
function verbalName(concept: string): string {
  const name = inWords(concept).replace(/ event$/, "");
  return /^\w+ing$/.test(name) && !verbIndex().has(name) ? (lemmaOf(name) ?? name) : name;
}

const PLACE_ROLES = ["DESTINATION", "LOCATION", "SOURCE", "PATH"];

const isBareObject = (place: Argument | undefined): boolean => !!place && !place.marker && place.form === "noun";

/** The role that is said as the object where there is no theme: "help X", "enter X". */
function objectRole(things: Things, frame: Frame, name: string): string {
  const place = frame.slots.find(
    (slot) => PLACE_ROLES.includes(slot.name) && isBareObject(things.placeOf(slot.filler)),
  );
  if (place && mostlyTakesObject(name)) return place.name;
  return name.includes(" ") || takesObject(name) ? "BENEFICIARY" : "THEME";
}

/** "warn X that Y", "deceive X about Y". Undefined unless the verb's own object is the one who is addressed. */
function addressedAct(things: Things, frame: Frame, name: string): string | undefined {
  const [hearer, theme] = [things.placeOf(fillerOf(frame, "BENEFICIARY")), things.placeOf(fillerOf(frame, "THEME"))];
  if (!isBareObject(hearer) || !theme || isBareObject(theme) || name.includes(" ")) return undefined;
  const [whom, what] = [things.fillers(frame, "BENEFICIARY"), things.fillers(frame, "THEME")];
  const said = joined(name, whom, what && joined(theme.marker, writePlace(what, theme.form)));
  return listed(said, things.slots(without(frame, "BENEFICIARY", "THEME", "REPRESENTS"), true));
}

/** A clause stays a clause, and the sense's own verb keeps its preposition: "apologize for X". */
function themeAct({ sense }: Things, name: string, place: Argument | undefined, object: string): string {
  if (place?.form === "clause" || place?.form === "infinitive") return `${name} ${writePlace(object, place.form)}`;
  const isOwnVerb = sense.category === "V" && name.split(" ")[0] === sense.word && sense.fixed.length <= 1;
  return isOwnVerb && place?.marker ? `${sense.word} ${place.marker} ${object}` : withTheme(name, object);
}

/** "hire X", or "carry out a social event on X" where the concept's name is no verb. */
function conceptAct(things: Things, frame: Frame, concept: string, hasOwnDoer: boolean): string {
  const named = String(fillerOf(frame, "REPRESENTS") ?? concept);
  const name = verbalName(named);
  const [first = "", ...more] = name.split(" ");
  const withObject = (verb: string, role: string, write: (object: string) => string): string => {
    const object = things.fillers(frame, role);
    const rest = things.slots(without(frame, role, "REPRESENTS"), true);
    if (!object) return joined(verb, rest);
    return (/^(to|for|from) [XYZ]\b/.test(rest) ? joined : listed)(write(object), rest);
  };
  if (concept === "EVENT") return withObject("do something", "THEME", (object) => `do something to ${object}`);
  const [theme, another] = frame.slots.filter((slot) => slot.name === "THEME");
  if (!hasOwnDoer && theme && !another && theme.filler === things.topic) return undergone(things, frame, name);
  if (named === concept && !verbIndex().has(first)) {
    const deed = `carry out ${nameInWords(things.ontology, concept)}`;
    return withObject(deed, "THEME", (object) => `${deed} on ${object}`);
  }
  // "prepare food" has an object already.
  const hasOwnObject = more.some((word) => !PREPOSITIONS.has(word));
  if (!theme && !hasOwnObject)
    return withObject(name, objectRole(things, frame, name), (object) => `${name} ${object}`);
  const addressed = addressedAct(things, frame, name);
  if (addressed) return addressed;
  return withObject(name, "THEME", (object) => themeAct(things, name, things.placeOf(theme?.filler), object));
}

/** What the subject brings about: "make X high in anger", "cause Y to give X". */
function causedAct(things: Things, frame: Frame): string {
  const { concept } = frame;
  if (!concept) return `make ${things.thing({ ...frame, slots: [] })} ${things.slots(frame, false) || "happen"}`;
  if (isRelation(frame)) return `make ${things.thing(frame)}`;
  const name = inWords(concept);
  const role = frame.slots.find(
    ({ name: slot }) => slot === "AGENT" || (slot === "EXPERIENCER" && verbIndex().has(name)),
  )?.name;
  const feeler = !role && things.fillers(frame, "EXPERIENCER");
  if (feeler) return `cause ${feeler} to experience ${things.thing(without(frame, "EXPERIENCER"))}`;
  if (!role) return `cause ${things.thing(frame)}`;
  const [doer, deed] = [things.fillers(frame, role) ?? "someone", without(frame, role)];
  if (role === "EXPERIENCER" && befalls(name)) return listed(`${name} ${doer}`, things.slots(deed, true));
  return `cause ${doer} to ${conceptAct(things, deed, concept, true)}`;
}

/** Where the subject is one of its doers, it acts with the others. */
function deedAct(things: Things, frame: Frame, concept: string): string {
  const deed = ownDeed(things, frame);
  if (deed.slots.length === frame.slots.length) return conceptAct(things, frame, concept, false);
  const [first = ""] = verbalName(concept).split(" ");
  if (fillerOf(frame, "EXPERIENCER") === things.topic && concept !== "EVENT" && !verbIndex().has(first))
    return `experience ${things.thing(deed)}`;
  const others =
    frame.slots.some(({ name, filler }) => name === "AGENT" && filler === things.topic) &&
    things.fillers(deed, "AGENT");
  return joined(
    conceptAct(things, others ? without(deed, "AGENT") : deed, concept, true),
    others && `together with ${others}`,
  );
}

export function act(things: Things, frame: Frame): string {
  const { concept, key } = frame;
  if (concept === "ASPECT") return phaseAct(things, frame);
  if (concept === "MODALITY") return attitudeAct(things, frame);
  if (key === things.topic && frame.slots.length === 0) return "happen";
  if (key === things.topic) return `be ${things.quality(frame).replace(/^(?=whose|that) ?/, "something ")}`;
  const scaled = scaleAct(things, frame);
  if (scaled) return scaled;
  const deed = ownDeed(things, frame);
  const isCaused = fillerOf(deed, "CAUSED-BY") === things.topic && things.topic !== undefined;
  if (isCaused) return causedAct(things, without(deed, "CAUSED-BY"));
  if (!concept) return joined(deed.slots.length < frame.slots.length && "do", things.thing(deed));
  if (concept === "SET" || isRelation(frame))
    return things
      .thing(frame)
      .replace(/^the subject (that is )?/, "be ")
      .replace(/^be (?=whose|that)/, "be something ");
  return deedAct(things, frame, concept);
}
