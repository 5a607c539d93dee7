import { remembered, uniqueBy } from "../common/collections.js";
import { UserError } from "../common/errors.js";
import { Ontology } from "../ontology/ontology.js";
import type { Database } from "../storage/database.js";
import { nounQuality } from "./nouns.js";
import { headword, type Sense, spelled } from "./sense.js";

export interface Noun {
  word: string;
  sense: string;
  concept: string;
}

interface Rated {
  noun: Noun;
  quality: number;
}

const DESCENDANTS_SEARCHED = 200;
const NOUNS_KEPT = 24;
const DEFINITIONS_KEPT = 8;
const DEPTH_PENALTY = 0.4;
const OWN_NOUN_BONUS = 1;

/** Look-ups in one revision of the imported knowledge, and among the learned senses that are in use. */
export class Lexicon {
  readonly ontology: Ontology;
  private readonly rated = new Map<string, Rated[]>();
  private readonly nouns = new Map<string, Noun[]>();

  constructor(readonly db: Database) {
    this.ontology = new Ontology(db);
  }

  private senses(column: "id" | "word" | "concept", value: string): Sense[] {
    return this.db
      .column<string>(
        `SELECT body FROM senses WHERE ${column} = @value UNION ALL
         SELECT body FROM entries WHERE ${column === "id" ? "sense" : column} = @value AND +status IN ('pending', 'approved')`,
        { value },
      )
      .map((body) => JSON.parse(body));
  }

  find(id: string): Sense | undefined {
    return this.senses("id", id.trim().toUpperCase())[0];
  }

  get(id: string): Sense {
    const sense = this.find(id);
    if (sense) return sense;
    const others = this.ofWord(id.replace(/-[a-z]+\d*$/i, "")).map(({ SENSE }) => SENSE);
    const remedy = others.length
      ? `That word has ${others.slice(0, 12).join(", ")}.`
      : "`lexwright seeds` lists the seeds.";
    throw new UserError(`The lexicon has no sense ${id}. ${remedy}`, 404);
  }

  ofWord(word: string): Sense[] {
    return this.senses("word", headword(word.trim())).sort((a, b) =>
      a.SENSE.localeCompare(b.SENSE, "en", { numeric: true }),
    );
  }

  ofConcept(concept: string): Sense[] {
    return this.senses("concept", concept);
  }

  /** The verb senses that answer to an expression's words. */
  ofExpression(words: string): Sense[] {
    return this.db
      .column<string>(
        `SELECT body FROM expressions JOIN senses ON senses.id = sense WHERE words = @words UNION ALL
         SELECT body FROM entries WHERE words = @words AND +status IN ('pending', 'approved')`,
        { words },
      )
      .map((body) => JSON.parse(body));
  }

  /** The seeds with the shortest definitions in which `verb` opens a clause or follows "to" or "or". */
  definedBy(verb: string): Sense[] {
    const opensClause = (definition: string): boolean =>
      definition.split(/\b(?:to|or) |[^\p{L}' ]+/u).some((clause) => `${clause.trim()} `.startsWith(`${verb} `));
    return this.db
      .all<{ id: string; text: string }>(
        "SELECT id, lower(definition) AS text FROM seeds WHERE definition LIKE '%' || ? || '%' ORDER BY length(definition)",
        verb,
      )
      .filter(({ text }) => opensClause(text))
      .slice(0, DEFINITIONS_KEPT)
      .map(({ id }) => this.get(id));
  }

  wordsStarting(prefix: string, limit: number): string[] {
    return this.db.column(
      `SELECT word FROM senses WHERE word >= @from AND word < @from || char(1114111) UNION
       SELECT word FROM entries WHERE word >= @from AND word < @from || char(1114111) AND +status IN ('pending', 'approved')
       ORDER BY word LIMIT @limit`,
      { from: headword(prefix.trim()), limit },
    );
  }

  private ratedNouns(concept: string): Rated[] {
    return remembered(this.rated, concept, () =>
      this.db
        .column<string>("SELECT body FROM senses WHERE concept = ? AND category = 'N'", concept)
        .flatMap((body) => {
          const sense: Sense = JSON.parse(body);
          const quality = nounQuality(sense, concept);
          return quality === undefined
            ? []
            : [{ noun: { word: spelled(sense.WORD), sense: sense.SENSE, concept }, quality }];
        }),
    );
  }

  /** The best nouns for a concept or its descendants, best first, and one at most for each descendant. */
  nounsFor(constraint: string): Noun[] {
    return remembered(this.nouns, constraint, () => {
      const best = [...this.ontology.descendants(constraint, DESCENDANTS_SEARCHED)]
        .flatMap(([concept, depth]) =>
          this.ratedNouns(concept).map(({ noun, quality }) => ({
            noun,
            quality: quality + (depth ? -DEPTH_PENALTY * depth : OWN_NOUN_BONUS),
          })),
        )
        .sort((a, b) => b.quality - a.quality)
        .map(({ noun }) => noun);
      const distinct = uniqueBy(best, ({ word }) => word);
      return uniqueBy(distinct, ({ concept, word }) => (concept === constraint ? word : concept)).slice(0, NOUNS_KEPT);
    });
  }
}
