/** The reasons for a rejection that take one key. A reason's text starts with the label, which is how it is stored. */
export const CAUSES = [
  { key: "1", name: "another-meaning", label: "Another meaning" },
  { key: "2", name: "wide-or-narrow", label: "Too wide or narrow" },
  { key: "3", name: "no-expression", label: "Not an expression" },
  { key: "4", name: "wrong-shape", label: "Wrong shape" },
] as const;
export type Cause = (typeof CAUSES)[number]["name"];

/** "Wrong shape. The object comes first." */
export function reasonFor(cause: string | undefined, note = ""): string {
  const label = CAUSES.find(({ name }) => name === cause)?.label;
  return label ? `${label}. ${note}`.trim() : note;
}

export const causeOf = (reason: string): Cause | undefined =>
  CAUSES.find(({ label }) => reason.startsWith(`${label}.`))?.name;

/** A reason without its set cause. */
export const noteOf = (reason: string): string =>
  causeOf(reason) ? reason.slice(reason.indexOf(".") + 1).trim() : reason;

/** An entry that was rejected for its form says nothing about what its sentence means. */
export const isAboutForm = (reason: string): boolean =>
  causeOf(reason) === "no-expression" || causeOf(reason) === "wrong-shape";
