// Puts one role in the place of another, in every frame of a sense's meaning.
import { UserError } from "../../common/errors.js";
import { baseKey, isLearned, isObject, type Json, type LabSense } from "../../lexicon/lab-sense.js";

export interface RoleReplacement {
  from: string;
  to: string;
  /** Only in the frames of this concept. */
  of?: string;
}

const isRefsem = (key: string): boolean => key.startsWith("REFSEM");

/** "REFSEM1.AGENT" points at a slot of a frame, and follows it. */
function withPaths(value: unknown, paths: Map<string, string>): unknown {
  if (typeof value === "string") return paths.get(value) ?? value;
  if (Array.isArray(value)) return value.map((item) => withPaths(item, paths));
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, it]) => [paths.get(key) ?? key, withPaths(it, paths)]));
}

export function withRoleReplaced(sense: LabSense, { from, to, of }: RoleReplacement): LabSense {
  const meaning = sense["SEM-STRUC"];
  if (typeof meaning === "string") return sense;
  const paths = new Map<string, string>();

  /** `keys` lead to the frame from the top. The first key inside a REFSEM is its concept, which may be spelled as a role is. */
  const inFrame = (frame: unknown, keys: string[]): unknown => {
    if (!isObject(frame)) return frame;
    const [top = "", own = ""] = [keys[0], keys.at(-1)];
    const concept = isRefsem(own) ? Object.keys(frame)[0] : undefined;
    const owner = (concept ?? own).toUpperCase();
    const isSought = keys.length > 0 && (!of || of === owner || of === baseKey(owner));
    const slots = Object.entries(frame).map(([key, value]): [string, unknown] => {
      const inner = inFrame(value, [...keys, key]);
      if (!isSought || key === concept || baseKey(key) !== from) return [key, inner];
      if (to in frame) throw new UserError(`${concept ?? own} has the role ${to} already.`);
      const renamed = to + key.slice(from.length);
      if (keys.length <= (isRefsem(top) ? 2 : 1)) paths.set(`${top}.${key}`, `${top}.${renamed}`);
      return [renamed, inner];
    });
    return Object.fromEntries(slots);
  };

  const frames = withPaths(inFrame(meaning, []), paths) as Json;
  const procedures = sense["MEANING-PROCEDURES"];
  const replaced = {
    ...sense,
    "SEM-STRUC": frames,
    ...(procedures !== undefined && { "MEANING-PROCEDURES": withPaths(procedures, paths) }),
  };
  if (!isLearned(sense) || sense.PROVENANCE.addition?.property !== from || paths.size === 0) return replaced;
  return { ...replaced, PROVENANCE: { ...sense.PROVENANCE, addition: { ...sense.PROVENANCE.addition, property: to } } };
}
