import type { Node } from "jsonc-parser";
import { isSameJson } from "../common/json.js";
import { lazyPackage } from "../common/packages.js";
import { isObject, type Json } from "../lexicon/lab-sense.js";

const jsonc = lazyPackage<typeof import("jsonc-parser")>("jsonc-parser");

/** How the values around some place in a JSON text are laid out. */
interface Layout {
  /** The line end and indentation before a value's key. Empty where values share a line. */
  lineStart: string;
  /** One level of indentation. */
  step: string;
  colon: string;
}

/** A JSON text with escapes for all but ASCII. The lab's loader reads files in the encoding of its machine. */
export const inAscii = (json: string): string =>
  json.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);

const printed = (value: unknown, layout: Layout): string => inAscii(laidOut(value, layout));

function laidOut(value: unknown, { lineStart, step, colon }: Layout): string {
  if (lineStart) return JSON.stringify(value, null, step).replaceAll("\n", lineStart);
  if (colon === ":") return JSON.stringify(value);
  return JSON.stringify(value, null, 1).replace(/(,?)\n */g, (_, comma) => comma && ", ");
}

const endOf = ({ offset, length }: Node): number => offset + length;

class Editor {
  constructor(private readonly text: string) {}

  value(node: Node, before: unknown, after: unknown, layout: Layout): string {
    const written = this.text.slice(node.offset, endOf(node));
    if (isSameJson(before, after)) return written;
    const hasMembers = (value: unknown): value is Json => isObject(value) && Object.keys(value).length > 0;
    if (hasMembers(before) && hasMembers(after)) return this.object(node, before, after, layout);
    const isOneLine = node.children?.length && !written.includes("\n");
    return printed(after, isOneLine ? { ...layout, lineStart: "" } : layout);
  }

  /** The members of `after`, each with the spacing that it had, between the object's own braces. */
  private object(node: Node, before: Json, after: Json, outer: Layout): string {
    const properties = node.children ?? [];
    const gaps = properties.map(({ offset }, at) => {
      const previous = properties[at - 1];
      return this.text.slice(previous ? endOf(previous) : node.offset + 1, offset);
    });
    const [opening = "", second] = gaps;
    const [key, value] = properties[0]?.children ?? [];
    const colon = key && value ? this.text.slice(endOf(key), value.offset) : outer.colon;
    const layout = { step: outer.step, colon, lineStart: /\r?\n[ \t]*$/.exec(second ?? opening)?.[0] ?? "" };
    const comma = `,${layout.lineStart || (colon === ":" ? "" : " ")}`;
    const places = new Map(properties.map(({ children }, at) => [children?.[0]?.value, at]));
    const members = Object.entries(after).filter(([, member]) => member !== undefined);
    const written = members.map(([name, member], position) => {
      const at = places.get(name) ?? -1;
      const [ownKey, own] = properties[at]?.children ?? [];
      const gap = position === 0 ? opening : (at > 0 && gaps[at]) || comma;
      if (!ownKey || !own) return gap + printed(name, layout) + colon + printed(member, layout);
      return gap + this.text.slice(ownKey.offset, own.offset) + this.value(own, before[name], member, layout);
    });
    return `{${written.join("")}${this.text.slice(endOf(properties.at(-1) ?? node), endOf(node))}`;
  }
}

/** A JSON text changed to hold another value. Whatever is the same in both keeps its bytes. */
export function withValue(text: string, value: unknown): string {
  const root = jsonc().parseTree(text);
  if (!root) throw new Error("There is no JSON value to change.");
  const layout = { lineStart: "", step: /\n([ \t]+)"/.exec(text)?.[1] ?? "  ", colon: ": " };
  const edited = new Editor(text).value(root, JSON.parse(text), value, layout);
  return text.slice(0, root.offset) + edited + text.slice(endOf(root));
}
