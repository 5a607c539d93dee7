const MAX_DEPTH = 500;

export interface HierarchyFault {
  concept: string;
  problem: string;
}

/** The first cycle or missing parent above some concepts. `parentsOf` is undefined for a concept that does not exist. */
export function hierarchyFault(
  names: Iterable<string>,
  parentsOf: (name: string) => string[] | undefined,
): HierarchyFault | undefined {
  const sound = new Set<string>();
  const climb = (concept: string, below: string[]): HierarchyFault | undefined => {
    if (sound.has(concept)) return undefined;
    if (below.includes(concept))
      return { concept, problem: `${concept} is its own ancestor, by way of ${below.at(-1)}` };
    if (below.length > MAX_DEPTH) return { concept, problem: `the hierarchy is more than ${MAX_DEPTH} levels deep` };
    for (const parent of parentsOf(concept) ?? []) {
      const fault = parentsOf(parent)
        ? climb(parent, [...below, concept])
        : { concept, problem: `no file defines the parent ${parent}` };
      if (fault) return fault;
    }
    sound.add(concept);
    return undefined;
  };
  for (const name of names) {
    const fault = climb(name, []);
    if (fault) return fault;
  }
  return undefined;
}
