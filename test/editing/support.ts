import { readLeia } from "../../formats/leia-read.js";
import { noteStarterCorpus } from "../../lexicon/store/base.js";
import { knowledgeFolder, noun, role, verb } from "../support/knowledge.js";
import { unescaped } from "../support/site.js";
import { emptyWorkspace } from "../support/workspace.js";

export const row = (slot, filler, facet = "sem") => ({ slot, facet, filler: `@${filler}` });

export const concept = (name, parents, local = [], block = []) => ({
  name: `@${name}`,
  isa: parents.map((parent) => `@${parent}`),
  def: "",
  local,
  block,
});

export const conceptFiles = (...concepts) =>
  Object.fromEntries(concepts.map((it) => [`concepts/${it.name.slice(1)}.ont`, it]));

export const nounSense = (word, meaning) => ({
  CAT: "N",
  "SYN-STRUC": { ROOT: "$VAR0", CAT: "N" },
  "SEM-STRUC": meaning,
  SENSE: `${word}-N1`,
  WORD: word,
});

export const word = (variable, written, category) => ({ ROOT: `$VAR${variable}`, CAT: category, "ROOT-WORD": written });
export const phrase = (variable, preposition, object) => ({ ...word(variable, preposition, "PREP"), OBJ: object });

/** A verb with the given parts after its head. Variable 2 is its theme. */
export const verbWith = (id, parts, changes = {}) =>
  verb(id, { "SYN-STRUC": { SUBJECT: noun(1), ROOT: "$VAR0", CAT: "V", ...parts }, ...changes });

export const meaning = (head, roles = { AGENT: role(1), THEME: role(2) }) => ({ "SEM-STRUC": { [head]: roles } });

const ANIMALS = conceptFiles(concept("ANIMAL", ["OBJECT"]), concept("DOG", ["ANIMAL"]));

export const knowledgeWith = (senses = [verb("EMPLOY-V1")], files = {}) =>
  readLeia(knowledgeFolder(senses, { ...ANIMALS, ...files }));

export function workspaceWith(senses?, files?) {
  const workspace = emptyWorkspace();
  workspace.import(knowledgeWith(senses, files));
  noteStarterCorpus(workspace.db);
  return workspace;
}

const attribute = (tag, name) => unescaped(new RegExp(` ${name}="([^"]*)"`).exec(tag)?.[1] ?? "");

function chosenOption(select) {
  const options = [...select.matchAll(/<option([^>]*)>([^<]*)/g)];
  const [, tag, label] = options.find(([, tag]) => / selected/.test(tag)) ?? options[0];
  return tag.includes("value=") ? attribute(tag, "value") : label;
}

function sentValue(tag, element, content) {
  if (element === "select") return chosenOption(content);
  if (element === "textarea") return unescaped(content).replace(/\r?\n/g, "\r\n");
  return /checkbox|radio/.test(tag) && !/ checked/.test(tag) ? undefined : attribute(tag, "value");
}

/** Sends a page's editing form as a browser would, with some fields changed. */
export function submit(site, { html }, changes = {}) {
  const [form] = /<form [^>]*class="(?:card )?fields"[\s\S]*?<\/form>/.exec(html);
  const fields = {};
  const controls = /<input([^>]*)>|<(select|textarea)([^>]*)>([\s\S]*?)<\/\2>/g;
  for (const [, input, element, own, content] of form.matchAll(controls)) {
    const [name, value] = [attribute(input ?? own, "name"), sentValue(input ?? own, element, content)];
    if (value !== undefined) fields[name] = [...(fields[name] ?? []), value];
  }
  return site.post(attribute(form, "action"), { ...fields, ...changes });
}
