// The links at the top of every page, in the order of the work.
interface Page {
  name: string;
  href: string;
  /** The addresses that lie in its part of the site. */
  covers: RegExp;
}

const STAGES: Record<string, Page[]> = {
  Find: [
    { name: "Corpus", href: "/corpus", covers: /^\/corp/ },
    { name: "Read", href: "/reading", covers: /^\/reading/ },
    { name: "Unknown words", href: "/gaps", covers: /^\/(inversions|gaps)/ },
  ],
  Learn: [
    { name: "Seeds", href: "/seeds", covers: /^\/seeds/ },
    { name: "Runs", href: "/runs", covers: /^\/(runs|model)/ },
  ],
  Decide: [
    { name: "Review", href: "/entries", covers: /^\/(entries|decisions|team)/ },
    { name: "Experience", href: "/experience", covers: /^\/experience/ },
  ],
  Maintain: [
    { name: "Lexicon", href: "/words", covers: /^\/(words|senses|bulk|retired|faults|clashes|imports)/ },
    { name: "Ontology", href: "/concepts", covers: /^\/concept/ },
  ],
  Share: [{ name: "Export", href: "/exports", covers: /^\/exports/ }],
};

export const stagesAround = (path: string): object[] =>
  Object.entries(STAGES).map(([name, pages]) => ({
    name,
    pages: pages.map(({ name, href, covers }) => ({ name, href, current: covers.test(path) })),
  }));
