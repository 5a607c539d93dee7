import { groupBy } from "../../common/collections.js";
import { inflect } from "../../english/inflect.js";
import { pluralOf } from "../../english/nouns.js";
import { PLACES } from "../../english/pattern.js";
import { verbIndex } from "../../english/synsets.js";
import { inWords } from "../../ontology/concept.js";
import type { Ontology } from "../../ontology/ontology.js";
import { writeFiller } from "../attribute.js";
import { variablesIn } from "../lab-sense.js";
import { frameKey } from "../meaning.js";
import type { OwnPhrase } from "../own-phrases.js";
import type { Argument, Sense } from "../sense.js";
import {
  type Frame,
  fillerOf,
  framesByKey,
  isDoer,
  isRelation,
  isWrapper,
  lesserAndGreater,
  type Slot,
  without,
} from "./frames.js";
import { setInWords } from "./sets.js";
import {
  asGerund,
  degreeOf,
  inThirdPerson,
  isNamedByVerb,
  joined,
  linked,
  listed,
  modalityWords,
  nameInWords,
  negated,
  onScale,
  PHASES,
  participleOf,
  scaleName,
  slotInWords,
  takesObject,
  withTheme,
} from "./wording.js";

const BOUNDS: Record<string, string> = { ">=": "at least", "<=": "at most" };

const isCount = (slot: string): boolean => /^(CARD|ORD)INALITY$/.test(slot);

/** The variable of a verb's subject, or of what an adjective or an adverb describes. */
function topicOf({ category, subject, meaning }: Sense): number | undefined {
  if (category === "V") return subject?.variable;
  return category === "N" ? undefined : Math.min(...variablesIn([...framesByKey(meaning.frames)]));
}

/** Speaks of a sense's frames as things and qualities: "a mirror that is part of an automobile". Each is said once. */
export class Things {
  readonly frames: Map<string, Frame>;
  readonly said = new Set<string>();
  readonly topic?: string;
  private readonly names = new Map<unknown, string>();

  constructor(
    readonly ontology: Ontology,
    readonly sense: Sense,
    /** Speaks of a frame as something that is done. */
    private readonly act: (things: Things, frame: Frame) => string,
    phrases: OwnPhrase[],
  ) {
    this.frames = framesByKey(sense.meaning.frames);
    const isVerb = sense.category === "V";
    for (const [at, { variable }] of (isVerb ? sense.arguments : []).entries())
      this.names.set(frameKey(variable), PLACES[at] ?? "");
    for (const { variable, place } of phrases) this.names.set(frameKey(variable), place);
    const topic = topicOf(sense);
    if (topic === undefined) return;
    this.topic = frameKey(topic);
    this.names.set(this.topic, isVerb ? "the subject" : "it");
  }

  /** The frame that a filler points at. One that has been spoken of comes without its slots, which also ends circles. */
  follow(filler: unknown): Frame | undefined {
    if (typeof filler !== "string") return undefined;
    const frame = this.frames.get(filler) ?? (filler.startsWith("^") ? { key: filler, slots: [] } : undefined);
    if (frame && this.said.has(filler)) return { key: filler, concept: frame.concept, slots: [] };
    this.said.add(filler);
    return frame;
  }

  filler({ filler, constraint }: Omit<Slot, "name">): string {
    if (Array.isArray(filler)) return this.list(filler);
    if (typeof filler !== "string") return typeof filler === "number" ? String(filler) : "something";
    const [, owner, slot = ""] = /^(\^\$VAR\d+|REFSEM\d+)\.(.+)/.exec(filler) ?? [];
    if (owner) return `the ${slotInWords(slot)} of ${this.filler({ filler: owner })}`;
    const frame = this.follow(filler);
    if (frame) return this.thing({ ...frame, constraint: constraint ?? frame.constraint });
    return /^REFSEM\d|^\$VAR/.test(filler) ? "something" : nameInWords(this.ontology, filler);
  }

  private list([first, ...rest]: unknown[]): string {
    const words = (items: unknown[]): string[] => items.map((filler) => this.filler({ filler }));
    if (first === "NOT") return `not ${words(rest).join(" or ")}`;
    if (first === "VALUE" || first === "OR") return words(rest).join(" or ");
    if (first === "COMBINE-TIME") return joined(words(rest.slice(2)).join(" "), words(rest.slice(0, 1))[0]);
    if (first === "COMBINE-AMOUNT") return "worked out from another";
    if (/^[<>=]+$/.test(String(first)))
      return `${BOUNDS[String(first)] ?? writeFiller(first)} ${words(rest).join(" and ")}`;
    return words([first, ...rest]).join(" or ");
  }

  /** One slot, with all its fillers. */
  private slot(name: string, fillers: Omit<Slot, "name">[], isEvent: boolean): string {
    const [{ filler, unit } = {}] = fillers;
    const degree = !isCount(name) && !unit && degreeOf(filler);
    if (degree) return onScale(name, degree, isEvent);
    const participle = name === "THEME-OF" && fillers.length === 1 && this.participle(filler);
    if (participle) return `that is ${participle}`;
    if (name === "HAS-NAME" && /^[\w -]+$/.test(String(filler)))
      return `named ${inWords(String(filler)).replace(/\b\w/g, (letter) => letter.toUpperCase())}`;
    if (name === "AGENT-OF") return `that ${fillers.map((one) => this.deed(one.filler)).join(" and ")}`;
    const all = fillers.map((one) => this.filler(one)).join(" and ");
    const words = joined(all, /^[A-Z-]+$/.test(String(unit)) && `(in ${pluralOf(inWords(String(unit)))})`);
    const marker = name === "BENEFICIARY" && this.placeOf(filler)?.marker;
    if (marker === "to" || marker === "for") return `${marker} ${words}`;
    return linked(name, words, isEvent);
  }

  /** The place of a verb's pattern that fills a slot. */
  placeOf(filler: unknown): Argument | undefined {
    return this.sense.arguments.find(({ variable }) => frameKey(variable) === filler);
  }

  /** "published by a firm" for an event that is named by a verb. */
  private participle(filler: unknown): string | undefined {
    const { key = "", concept = String(filler), slots = [] } = this.frames.get(String(filler)) ?? {};
    const participle = this.ontology.isA(concept, "EVENT") && !this.said.has(key) && participleOf(concept);
    if (!participle) return undefined;
    if (key) this.said.add(key);
    return joined(participle, this.slots({ key, slots }, true));
  }

  /** "buys a car" */
  private deed(filler: unknown): string {
    const isConcept = typeof filler === "string" && !this.frames.has(filler) && this.ontology.find(filler);
    const frame = isConcept ? { key: "", concept: filler, slots: [] } : this.follow(filler);
    if (frame?.concept) return inThirdPerson(this.act(this, frame));
    return `does ${frame ? this.thing(frame) : this.filler({ filler })}`;
  }

  /** Left out are a verb's optional phrases that its pattern has no letter for, and a noun's that have none. */
  private isShown({ filler }: Slot): boolean {
    if (this.sense.category !== "N") return this.names.get(filler) !== "";
    return !/^\^\$VAR\d+$/.test(String(filler)) || this.frames.has(String(filler)) || this.names.has(filler);
  }

  slots({ slots }: Frame, isEvent: boolean): string {
    const shown = slots.filter((slot) => this.isShown(slot));
    return listed(...[...groupBy(shown, ({ name }) => name)].map(([name, own]) => this.slot(name, own, isEvent)));
  }

  /** The words for the fillers of one slot. Undefined where there are none. */
  fillers({ slots }: Frame, name: string): string | undefined {
    const own = slots.filter((slot) => slot.name === name && this.isShown(slot));
    return own.map((slot) => this.filler(slot)).join(" and ") || undefined;
  }

  /** What a modality or an aspect is about. That of an aspect is an event unless the sense says otherwise. */
  scope(frame: Frame): Frame {
    const { filler, constraint } = frame.slots.find(({ name }) => name === "SCOPE") ?? {};
    const isImplied = frame.concept === "ASPECT" && !this.said.has(String(filler)) && filler !== this.topic;
    const scope = this.follow(filler) ?? { key: "", slots: [], constraint: filler };
    return { ...scope, constraint: constraint ?? scope.constraint ?? (isImplied ? "EVENT" : undefined) };
  }

  thing(frame: Frame): string {
    const { concept } = frame;
    if (!concept) return this.variable(frame);
    if (concept === "MODALITY") return this.judged(frame);
    if (concept === "ASPECT") {
      const phase = PHASES[String(fillerOf(frame, "PHASE"))]?.noun ?? "the repetition";
      return `${phase} of ${this.thing(this.scope(frame))}`;
    }
    if (concept === "SET") return setInWords(this, frame);
    if (isRelation(frame)) return this.relation(frame);
    const represented = fillerOf(frame, "REPRESENTS");
    if (represented) return joined(inWords(String(represented)), this.slots(without(frame, "REPRESENTS"), false));
    if (!this.ontology.isA(concept, "EVENT"))
      return joined(nameInWords(this.ontology, concept), this.slots(frame, false));
    return this.event(frame, concept);
  }

  /** "carrying a bullet (by X)", "a sale (of a house)", "raising the size of something" */
  private event(frame: Frame, concept: string): string {
    const ends = [fillerOf(frame, "PRECONDITION"), fillerOf(frame, "EFFECT")];
    const isOnScale = lesserAndGreater(this.sense.meaning.frames).some((pair) =>
      pair.every((key) => ends.includes(key)),
    );
    if (isOnScale && concept === "CHANGE-EVENT") return asGerund(this.act(this, frame));
    const theme = this.fillers(frame, "THEME");
    const [verb = ""] = inWords(concept).split(" ");
    const hasObject = theme && isNamedByVerb(this.ontology, concept) && takesObject(verb);
    const name = hasObject ? asGerund(withTheme(inWords(concept), theme)) : nameInWords(this.ontology, concept);
    const details = listed(theme && !hasObject && `of ${theme}`, this.slots(without(frame, "THEME"), true));
    return joined(name, details && `(${details})`);
  }

  /** What a modality bears on: "an event that is bad", "paying being required", "not deciding". */
  private judged(frame: Frame): string {
    const scope = this.scope(frame);
    const [words, attitude] = [this.thing(scope), this.attitude(frame)];
    const isDeed = isNamedByVerb(this.ontology, scope.concept ?? "");
    if (attitude === "not so") return `${isDeed ? "not" : "the absence of"} ${words}`;
    if (words === "something") return `something ${attitude}`;
    if (scope.concept === "MODALITY") return `${words} and ${attitude}`;
    return `${words} ${isDeed || scope.key === this.topic ? "being" : "that is"} ${attitude}`;
  }

  /** "X (an event, by Y)" */
  private variable(frame: Frame): string {
    const kind = frame.constraint === undefined ? undefined : this.filler({ filler: frame.constraint });
    const [name, slots] = [this.names.get(frame.key), this.slots(frame, false)];
    if (name) return kind || slots ? `${name} (${listed(kind, slots)})` : name;
    return joined(kind?.startsWith("not ") ? `something that is ${kind}` : (kind ?? "something"), slots);
  }

  private relation(frame: Frame): string {
    const name = String(fillerOf(frame, "REPRESENTS") ?? frame.concept);
    const [owner, filler] = [fillerOf(frame, "DOMAIN"), fillerOf(frame, "RANGE")];
    const degree = this.sense.category === "N" && !isCount(name) && degreeOf(filler);
    const others = (): string => this.slots(without(frame, "REPRESENTS", "DOMAIN", "RANGE"), false);
    // A noun for a quality names the quality, and not what has it: "darkness" is very low luminance.
    if (degree && !this.frames.has(String(owner)) && !this.ontology.find(String(owner)))
      return listed(joined(degree, scaleName(name), this.names.has(owner) && `of ${this.names.get(owner)}`), others());
    const whose = owner === this.topic && this.sense.category !== "V" ? "" : this.filler({ filler: owner });
    const stated =
      filler === undefined
        ? `the ${slotInWords(name)} of ${whose || "it"}`
        : joined(whose, this.slot(name, [{ filler }], false));
    return listed(stated, others());
  }

  private attitude(frame: Frame): string {
    return modalityWords(fillerOf(frame, "TYPE"), fillerOf(frame, "VALUE")).quality;
  }

  /** "able to be washed", "not tested". Undefined unless a modality is about an event that just befalls the topic. */
  private undergone(frame: Frame): string | undefined {
    const { key = "", concept = "", slots = [] } = this.frames.get(String(fillerOf(frame, "SCOPE"))) ?? {};
    const [verb = "", ...more] = inWords(concept)
      .replace(/ event$/, "")
      .split(" ");
    const befallsTopic = slots.length === 1 && slots[0]?.name === "THEME" && slots[0].filler === this.topic;
    const { verb: phrase } = modalityWords(fillerOf(frame, "TYPE"), fillerOf(frame, "VALUE"));
    if (!befallsTopic || !verbIndex().has(verb) || more.length > 0 || !/(able to|^not) _$/.test(phrase))
      return undefined;
    this.said.add(key);
    return phrase.replace("_", `be ${inflect(verb).participle}`).replace(/^(not )?be /, "$1");
  }

  /** Whether a frame, or what it bears on, is something that an adjective's noun does, feels or undergoes. */
  private isDeedOfTopic(frame: Frame): boolean {
    const deed = isWrapper(frame) ? this.frames.get(String(fillerOf(frame, "SCOPE"))) : frame;
    if (this.sense.category !== "ADJ") return false;
    if (fillerOf(frame, "ATTRIBUTED-TO") === this.topic && fillerOf(frame, "SCOPE") !== this.topic) return true;
    if (!deed) return false;
    const isUndergone = !!participleOf(deed.concept ?? "");
    return deed.slots.some(
      (slot) => slot.filler === this.topic && (isDoer(slot) || (isUndergone && slot.name === "THEME")),
    );
  }

  /** As an adjective or an adverb says it of its topic: "high in size", "unsuccessful". */
  quality(frame: Frame): string {
    if (frame.key === this.topic) return this.slots(frame, false) || this.variable(frame);
    const undergone = isWrapper(frame) && this.undergone(frame);
    if (undergone) return undergone;
    if (this.isDeedOfTopic(frame)) return `that ${inThirdPerson(this.act(this, frame))}`;
    const times = this.sense.category === "ADV" && frame.concept === "SET" && fillerOf(frame, "CARDINALITY");
    if (typeof times === "number") return times === 1 ? "once" : `${times} times`;
    return isWrapper(frame) ? this.wrappedQuality(frame) : this.thing(frame);
  }

  /** A modality or an aspect as a quality: "ended", "that has no cord". */
  private wrappedQuality(frame: Frame): string {
    const scope = this.scope(frame);
    const phase = PHASES[String(fillerOf(frame, "PHASE"))]?.quality ?? "repeated";
    const word = frame.concept === "ASPECT" ? phase : this.attitude(frame);
    const said = scope.key === this.topic ? this.slots(scope, false) : this.quality(scope);
    if (word === "not so" && said) return negated(said);
    return scope.key === this.topic || said === "something"
      ? listed(word, said !== "something" && said)
      : `${word}: ${said}`;
  }
}
