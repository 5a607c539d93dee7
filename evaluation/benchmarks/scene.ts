// What a visit to a route has to work with: a seed and an entry that no other visit has used, and the site's own pages.
import { DomUtils, parseDocument } from "htmlparser2";
import { ownSentences } from "../../lexicon/readiness.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import { madeUp } from "../../test/support/workspace.js";
import type { Workspace } from "../../workspace.js";
import { realSeeds } from "./sizes.js";

type Form = Record<string, string | string[] | Blob>;
/** An address alone is a GET. */
export type Request = string | { path: string; form: Form };

export interface Scene {
  lexicon: Lexicon;
  turn: number;
  /** A seed, with its word, its concept and its example. */
  seed: string;
  word: string;
  concept: string;
  sentence: string;
  entry: string;
  newWord: string;
  corpus: string;
  /** Follows a redirect, so a save includes the page that comes after it. */
  send(request: Request): Promise<{ address: URL; body: Buffer<ArrayBuffer> }>;
  /** The first link on a page that starts so. */
  linkOn(page: string, start: string): Promise<string>;
  /** The value of the first field on a page that has this name. */
  valueOn(page: string, name: string): Promise<string>;
  /** The first form on a page whose action starts so, with its hidden fields and some more. */
  formOn(page: string, start: string, more?: Form): Promise<Request>;
}

function bodyOf(form: Form): FormData | URLSearchParams {
  const fields = Object.entries(form).flatMap(([name, values]) => [values].flat().map((value) => ({ name, value })));
  const files = new FormData();
  for (const { name, value } of fields) files.append(name, value);
  const hasFile = fields.some(({ value }) => value instanceof Blob);
  return hasFile
    ? files
    : new URLSearchParams(fields.map(({ name, value }): [string, string] => [name, String(value)]));
}

function siteAt(url: string): Pick<Scene, "send" | "linkOn" | "valueOn" | "formOn"> {
  const send: Scene["send"] = async (request) => {
    const { path, form } = typeof request === "string" ? { path: request, form: undefined } : request;
    const response = await fetch(url + path, form && { method: "POST", body: bodyOf(form) });
    const body = Buffer.from(await response.arrayBuffer());
    if (!response.ok) throw new Error(`${path} answered ${response.status}`);
    return { address: new URL(response.url), body };
  };
  const find = async (page: string, wanted: string, isIt: (attributes: Record<string, string>) => unknown) => {
    const { children } = parseDocument(String((await send(page)).body));
    const found = DomUtils.findOne(({ attribs }) => !!isIt(attribs), children);
    if (!found) throw new Error(`${page} has no ${wanted}`);
    return found;
  };
  return {
    send,
    linkOn: async (page, start) => (await find(page, start, ({ href }) => href?.startsWith(start))).attribs.href ?? "",
    valueOn: async (page, name) => (await find(page, name, (field) => field.name === name)).attribs.value ?? "",
    async formOn(page, start, more = {}) {
      const form = await find(page, start, ({ action, method }) => method === "post" && action?.startsWith(start));
      const hidden = DomUtils.findAll(({ attribs }) => attribs.type === "hidden", form.children);
      const fields = Object.fromEntries(hidden.map(({ attribs }) => [attribs.name, attribs.value]));
      return { path: form.attribs.action ?? "", form: { ...fields, ...more } };
    },
  };
}

/** Gives the next scene at each call. */
export function scenesIn(workspace: Workspace, url: string, entries: number): () => Scene {
  const senses = realSeeds(workspace)
    .map((id) => workspace.lexicon.get(id))
    .filter(({ meaning }) => workspace.lexicon.ontology.find(meaning.concept));
  const [site, corpus] = [siteAt(url), workspace.corpus.list()[0]?.name ?? ""];
  let turn = 0;
  return () => {
    const sense = senses[(++turn * 29) % senses.length];
    if (!sense) throw new Error("The lexicon has no transitive seed.");
    return {
      ...site,
      lexicon: workspace.lexicon,
      turn,
      seed: encodeURIComponent(sense.id),
      word: sense.word,
      concept: sense.meaning.concept,
      sentence: ownSentences(sense)[0] ?? `They ${sense.word} it.`,
      entry: String(entries - turn),
      newWord: madeUp(entries + turn).replace(" up", ""),
      corpus,
    };
  };
}
