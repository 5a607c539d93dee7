// What takes long to make from a lexicon is kept until that changes.
import type { Database } from "../../storage/database.js";
import type { Lexicon } from "./lexicon.js";

/** Changes with every import and decision, which alone change what the lexicon holds. */
export const holdingsVersion = (db: Database): string =>
  `${db.count("SELECT revision FROM knowledge")} ${db.count("SELECT max(id) FROM decisions")}`;

/** Something that is made when it is first asked for, and again once the version has changed. */
export function keptWhile<Made>(
  versionOf: (lexicon: Lexicon) => unknown,
  make: (lexicon: Lexicon) => Made,
): (lexicon: Lexicon) => Made {
  // An Ontology object lasts only until a concept is added or moved.
  const kept = new WeakMap<Lexicon["ontology"], { version: unknown; made: Made }>();
  return (lexicon) => {
    const [version, known] = [versionOf(lexicon), kept.get(lexicon.ontology)];
    if (known && known.version === version) return known.made;
    const made = make(lexicon);
    kept.set(lexicon.ontology, { version, made });
    return made;
  };
}

export const keptUntilADecision = <Made>(make: (lexicon: Lexicon) => Made): ((lexicon: Lexicon) => Made) =>
  keptWhile(({ db }) => holdingsVersion(db), make);
