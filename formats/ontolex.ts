import { DataFactory, type NamedNode, type Quad_Object, Writer } from "n3";
import { CATEGORY_NAMES } from "../english/pattern.js";
import { describeAddition } from "../lexicon/attribute.js";
import { exampleLines } from "../lexicon/examples.js";
import { baseKey } from "../lexicon/lab-sense.js";
import { bindingOf } from "../lexicon/meaning.js";
import { type Argument, parseSense, type Sense } from "../lexicon/sense.js";
import { linkOf, particlePair } from "../lexicon/syntax/link.js";
import { type ExportedEntry, lemmasOf } from "./exported-entry.js";

const { literal, namedNode } = DataFactory;

export const DEFAULT_BASE = "https://example.org/lexwright/";

const VOCABULARIES = {
  rdf: "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
  rdfs: "http://www.w3.org/2000/01/rdf-schema#",
  skos: "http://www.w3.org/2004/02/skos/core#",
  dct: "http://purl.org/dc/terms/",
  ontolex: "http://www.w3.org/ns/lemon/ontolex#",
  synsem: "http://www.w3.org/ns/lemon/synsem#",
  decomp: "http://www.w3.org/ns/lemon/decomp#",
  lime: "http://www.w3.org/ns/lemon/lime#",
  lexinfo: "http://www.lexinfo.net/ontology/3.0/lexinfo#",
};

const term = (name: string): NamedNode => {
  const [prefix, local] = name.split(":");
  return namedNode(VOCABULARIES[prefix as keyof typeof VOCABULARIES] + local);
};
const english = (text: string): Quad_Object => literal(text, "en");
const TRUE = literal("true", namedNode("http://www.w3.org/2001/XMLSchema#boolean"));
/** The specification spells the class one way, and its OWL file the other. */
const MULTIWORD = ["ontolex:MultiwordExpression", "ontolex:MultiWordExpression"];

/** LexInfo's name for how an argument stands to its verb. */
function relationOf({ form, marker, adjunct, holder }: Argument): string {
  if (form === "possessor") return "possessiveAdjunct";
  if (form === "infinitive") return "infinitiveClause";
  if (form === "clause") return "declarativeClause";
  if (form === "gerund") return marker ? "prepositionalGerundClause" : "gerundClause";
  if (marker) return adjunct ? "prepositionalAdjunct" : "prepositionalObject";
  return holder.kind === "indirect" ? "indirectObject" : "directObject";
}

/** LexInfo's frames, by the relations of the arguments after the subject. Any other is a plain VerbFrame. */
const FRAMES = new Map([
  ["", "Intransitive"],
  ["directObject", "Transitive"],
  ["prepositionalObject", "IntransitivePP"],
  ["directObject prepositionalObject", "TransitivePP"],
  ["indirectObject directObject", "Ditransitive"],
  ["declarativeClause", "IntransitiveDeclarative"],
  ["directObject declarativeClause", "TransitiveDeclarative"],
]);

/** The sense's open places after its subject. The word in "feed on X" is a marker, and the one in "put away X" is not. */
function argumentsOf({ word, parts, json, arguments: open }: Sense): Argument[] {
  const pair = particlePair(parts);
  const marker = linkOf(word, parts, json.SEPARABLE) === "preposition" ? pair?.particle.words?.[0] : undefined;
  return open.map((argument) => (marker && argument.holder === pair?.object ? { ...argument, marker } : argument));
}

/** What the Turtle leaves out of these entries. */
export function ontolexLosses(entries: ExportedEntry[]): string[] {
  const count = (test: (entry: ExportedEntry) => unknown): number => entries.filter(test).length;
  const losses: [number, string][] = [
    [entries.length, "null-sem marks, variable numbers, the place of the object, and the validator's evidence"],
    [count(({ body }) => !parseSense(body).meaning.plain), "the meaning beyond its head concept"],
    [
      count(({ body }) => /"(SEM|DEFAULT|RELAXABLE-TO|NOT)"/.test(JSON.stringify(body["SEM-STRUC"]))),
      "role constraints",
    ],
    [
      count(({ body }) => body.CAT !== "V" && parseSense(body).arguments.length),
      "the phrases that a noun or an adjective takes",
    ],
    [count(({ body }) => [body["MEANING-PROCEDURES"] ?? []].flat().length), "meaning procedures"],
  ];
  return losses
    .filter(([affected]) => affected)
    .map(([affected, what]) => `Not carried, in ${affected} of ${entries.length} senses: ${what}.`);
}

/** Entries as an OntoLex-Lemon lexicon, with their parts (decomp) and argument structure (synsem). */
export function writeOntolex(entries: ExportedEntry[], base = DEFAULT_BASE): Promise<string> {
  const writer = new Writer({ prefixes: VOCABULARIES });
  const node = (...path: string[]): NamedNode =>
    namedNode(base + path.map((part) => encodeURIComponent(part.replaceAll(" ", "_"))).join("/"));
  const say = (subject: NamedNode, facts: Record<string, Quad_Object | Quad_Object[] | undefined>): NamedNode => {
    for (const [predicate, objects] of Object.entries(facts))
      for (const object of [objects ?? []].flat()) writer.addQuad(subject, term(predicate), object);
    return subject;
  };
  const described = new Set<string>();
  const entryOf = (text: string, partOfSpeech?: string): NamedNode => {
    const entry = node(partOfSpeech ?? "word", text);
    if (described.has(entry.value)) return entry;
    described.add(entry.value);
    const words = text.split(" ");
    const components = (words.length > 1 ? words : []).map((word, index) =>
      say(node(partOfSpeech ?? "word", text, `part${index + 1}`), {
        "rdf:type": term("decomp:Component"),
        "decomp:correspondsTo": entryOf(word, index === 0 && partOfSpeech === "verb" ? "verb" : undefined),
      }),
    );
    return say(entry, {
      "ontolex:canonicalForm": say(node(partOfSpeech ?? "word", text, "form"), {
        "rdf:type": term("ontolex:Form"),
        "ontolex:writtenRep": english(text),
      }),
      "rdf:type": ["ontolex:LexicalEntry", ...(components.length ? MULTIWORD : ["ontolex:Word"])].map(term),
      "lexinfo:partOfSpeech": partOfSpeech ? term(`lexinfo:${partOfSpeech}`) : undefined,
      "decomp:constituent": components,
      ...Object.fromEntries(components.map((component, index) => [`rdf:_${index + 1}`, component])),
    });
  };

  const frameOf = (parsed: Sense): NamedNode => {
    const { id, subject, meaning } = parsed;
    const open = argumentsOf(parsed);
    const frame = node("sense", id, "frame");
    const add = ({ variable, marker, optional }: Argument, name: string, relation: string): void => {
      const role = bindingOf(meaning, variable)?.role;
      const argument = say(node("sense", id, name), {
        "rdf:type": term("synsem:SyntacticArgument"),
        "rdfs:label": role ? literal(baseKey(role)) : undefined,
        "synsem:marker": marker ? entryOf(marker) : undefined,
        "synsem:optional": optional ? TRUE : undefined,
      });
      say(frame, { [`lexinfo:${relation}`]: argument, "synsem:synArg": argument });
    };
    if (subject) add(subject, "subject", "subject");
    for (const [at, argument] of open.entries())
      add(argument, at ? `argument${at + 1}` : "object", relationOf(argument));
    const kind =
      FRAMES.get(
        open
          .filter(({ adjunct }) => !adjunct)
          .map(relationOf)
          .join(" "),
      ) ?? "Verb";
    return say(frame, { "rdf:type": [term("synsem:SyntacticFrame"), term(`lexinfo:${kind}Frame`)] });
  };

  const senseOf = ({ body, concept, seed, model }: ExportedEntry, entry: NamedNode): void => {
    const parsed = parseSense(body);
    const frame = parsed.category === "V" ? frameOf(parsed) : undefined;
    const { addition, newConcept } = body.PROVENANCE;
    if (newConcept)
      say(node("concept", newConcept.name), {
        "rdf:type": term("rdfs:Class"),
        "rdfs:subClassOf": node("concept", newConcept.parent),
        "skos:definition": english(newConcept.definition),
      });
    const sense = node("sense", body.SENSE);
    say(sense, {
      "rdf:type": term("ontolex:LexicalSense"),
      "rdfs:label": literal(body.SENSE),
      "ontolex:reference": concept ? node("concept", concept) : undefined,
      "rdfs:seeAlso": frame,
      "skos:definition": body.DEF ? english(body.DEF) : undefined,
      "skos:example": exampleLines(body).map(english),
      "skos:note":
        body.SEPARABLE && body.SEPARABLE !== "unknown" ? english(`particle separation: ${body.SEPARABLE}`) : undefined,
      "skos:scopeNote": addition && literal(describeAddition(concept, addition)),
      "skos:editorialNote": body.LEARNED ? english("learned, not yet approved") : undefined,
      "dct:source": literal(`${seed}, validated by ${model || "nobody"}`),
    });
    say(entry, { "ontolex:sense": sense, "synsem:synBehavior": frame });
  };

  const listed = lemmasOf(entries).map(({ text, category, senses }) => {
    const entry = entryOf(text, CATEGORY_NAMES[category]);
    for (const member of senses) senseOf(member, entry);
    return entry;
  });
  say(node("lexicon"), {
    "rdf:type": term("lime:Lexicon"),
    "lime:language": literal("en"),
    "rdfs:comment": ontolexLosses(entries).map(english),
    "lime:entry": listed,
  });
  return new Promise((resolve, reject) => writer.end((error, turtle) => (error ? reject(error) : resolve(turtle))));
}
