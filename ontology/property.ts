import { z } from "zod";

export interface Property {
  name: string;
  definition: string;
  /** The lab's "scalar", "literal", "case_role", "relation" and so on. Empty where the file gives none. */
  type: string;
  /** The group that it belongs to, such as SCALAR-EVENT-ATTRIBUTE. */
  container: string;
  /** The concepts that its file names. */
  concepts: string[];
}

const text = z.string().catch("");
const propertySchema = z.object({ def: text, type: text, container: text, inverse: text });

/** "$rapidity" and "RAPIDITY" are one property. */
export const propertyName = (written: string): string => written.trim().replace(/^\$/, "").toUpperCase();

/** A file that cannot be read still defines the property that it is named after. */
function fieldsIn(bytes: Buffer): z.infer<typeof propertySchema> {
  try {
    return propertySchema.parse(JSON.parse(new TextDecoder().decode(bytes)));
  } catch {
    return propertySchema.parse({});
  }
}

/** The properties of some .prop files by name, with the inverses that have no file of their own. */
export function readProperties(files: { path: string; bytes: Buffer }[]): Map<string, Property> {
  const properties = new Map<string, Property>();
  for (const { path, bytes } of files) {
    const { def, type, container, inverse } = fieldsIn(bytes);
    const name = propertyName(path.replace(/^.*\/|\.prop$/gi, ""));
    properties.set(name, {
      name,
      definition: def,
      type: type.trim().toLowerCase(),
      container: propertyName(container),
      concepts: [...String(bytes).matchAll(/"@([^"]+)"/g)].map(([, name = ""]) => name.toUpperCase()),
    });
    const opposite = propertyName(inverse);
    if (opposite && !properties.has(opposite))
      properties.set(opposite, {
        name: opposite,
        definition: `the inverse of ${name}`,
        type: "relation",
        container: "",
        concepts: [],
      });
  }
  return properties;
}
