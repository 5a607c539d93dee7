// A SEM-STRUC as frames that point at each other, whichever of its several spellings it uses.
import { baseKey, isObject, type Json } from "../lab-sense.js";
import { FACETS, isConceptKey, isNullSem } from "../meaning.js";

export interface Slot {
  name: string;
  /** A concept, a literal, an amount, a list of alternatives, or the key of a frame. */
  filler: unknown;
  /** What the filler has to be. */
  constraint?: unknown;
  unit?: unknown;
}

export interface Frame {
  /** As the SEM-STRUC refers to it: HIRE, REFSEM1 or ^$VAR2. */
  key: string;
  /** Absent in the frame of a variable, which stands for whatever its words mean. */
  concept?: string;
  constraint?: unknown;
  slots: Slot[];
}

const isComparison = (key: string): boolean => /^(CONSTRAINT|[<=>])/.test(key);

const constraintIn = ({ SEM, DEFAULT, NOT }: Json): unknown => SEM ?? DEFAULT ?? (NOT && ["NOT", NOT].flat());

/** A filler without its facets: the value, or else what the value has to be. */
function bare(written: unknown): unknown {
  if (Array.isArray(written)) return written.map(bare);
  if (!isObject(written)) return written ?? undefined;
  return bare(written.VALUE ?? constraintIn(written) ?? written.RANGE ?? Object.values(written)[0]);
}

function slotOf(name: string, written: unknown): Slot {
  const facets = isObject(written) ? written : {};
  const unit = bare(facets["MEASURING-UNIT"] ?? facets["MEASURED-IN"]);
  const constraint = facets.VALUE === undefined ? undefined : bare(constraintIn(facets));
  return { name, filler: bare(written), constraint, unit };
}

/** A slot with VALUE and VALUE-1 has two fillers. */
function fillersIn(written: unknown): unknown[] {
  const values = Object.entries(isObject(written) ? written : {}).filter(([key]) => baseKey(key) === "VALUE");
  return values.length > 1 ? values.map(([, value]) => value) : [written];
}

const slotsIn = (frame: Json): Slot[] =>
  Object.entries(frame)
    .filter(([key]) => !["NULL-SEM", "COREF"].includes(key) && !FACETS.includes(baseKey(key)))
    .flatMap(([key, written]) => fillersIn(written).map((one) => slotOf(baseKey(key), one)))
    .filter(({ filler }) => filler !== undefined);

function frameOf(key: string, written: unknown): Frame {
  const body = isObject(written) ? written : {};
  const own = { key, constraint: bare(constraintIn(body)), slots: slotsIn(body) };
  if (isConceptKey(key)) return { ...own, concept: baseKey(key) };
  if (!key.startsWith("REFSEM")) return own;
  if (!isObject(written)) return { ...own, concept: String([bare(written)].flat()[0] ?? "ALL") };
  const [[concept, inner] = []] = Object.entries(body);
  return concept ? { ...frameOf(concept, inner), key } : own;
}

export const isWrapper = ({ concept }: Frame): boolean => concept === "MODALITY" || concept === "ASPECT";

/** Where a modality or an aspect bears on a frame that another points at, points at that instead: the effect is not to breathe. */
function pointAtWrappers(frames: Frame[]): void {
  const slots = frames.flatMap((frame) => frame.slots);
  for (const wrapper of frames.filter(isWrapper)) {
    const scope = frames.find(({ key, concept }) => concept && key === fillerOf(wrapper, "SCOPE"));
    if (!scope || slots.some(({ name, filler }) => name !== "SCOPE" && filler === wrapper.key)) continue;
    const outer = frames.filter(({ key }) => !scope.slots.some(({ filler }) => filler === key));
    for (const slot of outer.flatMap((frame) => frame.slots))
      if (slot.name !== "SCOPE" && slot.filler === scope.key) slot.filler = wrapper.key;
  }
}

/** The frames by key, without those of words that mean nothing. */
export function framesByKey(frames: Json): Map<string, Frame> {
  const meant = Object.entries(frames)
    .filter(([key, frame]) => !isNullSem(frame) && !isComparison(key))
    .map(([key, frame]) => frameOf(key, frame));
  pointAtWrappers(meant);
  return new Map(meant.map((frame) => [frame.key, frame]));
}

/** The frames that the meaning says to be less than others, as pairs of keys. The lab has three ways to write that. */
export function lesserAndGreater(frames: Json): [lesser: string, greater: string][] {
  const pairOf = (sign: unknown, ...sides: unknown[]): [string, string][] => {
    const [first, second] = JSON.stringify(sides).match(/REFSEM\d+/g) ?? [];
    if (!first || !second) return [];
    if (sign === "<" || sign === "LESS-THAN") return [[first, second]];
    return sign === ">" || sign === "GREATER-THAN" ? [[second, first]] : [];
  };
  return Object.entries(frames).flatMap(([key, written]) => {
    if (isComparison(key)) return Array.isArray(written) ? pairOf(written[0], written) : [];
    const frame = frameOf(key, written);
    return [
      ...pairOf(fillerOf(frame, "REPRESENTS"), fillerOf(frame, "DOMAIN"), fillerOf(frame, "RANGE")),
      ...frame.slots.flatMap(({ name, filler }) => pairOf(name, key, filler)),
    ];
  });
}

export const fillerOf = ({ slots }: Frame, name: string): unknown => slots.find((slot) => slot.name === name)?.filler;

export const isDoer = ({ name }: Slot): boolean => name === "AGENT" || name === "EXPERIENCER";

/** Whether a frame is a property, with its owner as the DOMAIN and its filler as the RANGE. */
export const isRelation = ({ slots }: Frame): boolean =>
  slots.some(({ name }) => name === "DOMAIN" || name === "RANGE");

export const without = (frame: Frame, ...names: string[]): Frame => ({
  ...frame,
  slots: frame.slots.filter(({ name }) => !names.includes(name)),
});

/** The frames in the order in which to speak of them: first those that no other points at, and a variable's last. */
export function outermostFirst(frames: Map<string, Frame>): Frame[] {
  const all = [...frames.values()];
  const inner = new Set(all.flatMap(({ slots }) => slots.flatMap(({ filler }) => [filler].flat())));
  const depth = ({ key, concept, slots }: Frame): number =>
    (inner.has(key) ? 2 : 0) + (concept || slots.length ? 0 : 1);
  return all.sort((a, b) => depth(a) - depth(b));
}
