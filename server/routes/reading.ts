import type { Express } from "express";
import { z } from "zod";
import { checked } from "../../common/json.js";
import { CATEGORY_NAMES, categoryOf } from "../../english/pattern.js";
import { meaningInWords } from "../../lexicon/meaning-in-words.js";
import type { Lexicon } from "../../lexicon/store/lexicon.js";
import { type Report, type ReportedWord, readingReport } from "../../reading/report.js";
import { fillerInWords, type Tmr } from "../../reading/tmr/tmr.js";
import { readerOf } from "../../runs/readers.js";
import { problemOf } from "../forms.js";
import { address, text } from "../params.js";
import type { Site } from "../site.js";

const requestSchema = z.object({ sentence: z.string().regex(/\S/, "is empty"), learned: z.boolean().optional() });

function wordView(lexicon: Lexicon, sentence: string, word: ReportedWord, approved?: Report): object {
  const described = (id: string): object => {
    const sense = lexicon.get(id);
    return { pattern: sense.pattern, meaning: meaningInWords(lexicon.ontology, sense) };
  };
  const category = categoryOf(word.category);
  const before = approved?.words.find(({ span }) => span[0] === word.span[0])?.sense;
  const fillers = Object.entries(word.bindings).filter(([variable]) => variable !== "$VAR0");
  return {
    ...word,
    ...(word.sense && described(word.sense)),
    anchor: `word-${word.span[0]}`,
    fillers: fillers.map(([variable, filler]) => ({
      variable,
      filler,
      constraints: word.constraints.filter((constraint) => constraint.variable === variable),
    })),
    rivals: word.others.filter(({ score }) => score > 0).map((other) => ({ ...other, ...described(other.sense) })),
    misfits: word.others.filter(({ score }) => score === 0),
    change: approved && (before ?? null) !== word.sense && { from: before },
    teach: address("/inversions", { sentence, word: word.lemma, category: category && CATEGORY_NAMES[category] }),
  };
}

function framesView({ frames }: Tmr, lexicon: Lexicon): object[] {
  const ids = new Set<unknown>(frames.map(({ id }) => id));
  return frames.map((frame) => ({
    ...frame,
    isConcept: !!lexicon.ontology.find(frame.concept),
    slots: Object.entries(frame.slots).map(([slot, fillers]) => ({
      slot,
      fillers: fillers.map((filler) => ({ text: fillerInWords(filler), isFrame: ids.has(filler) })),
    })),
  }));
}

export function readingRoutes(app: Express, { workspace }: Site): void {
  async function read(sentence: string, learned: boolean | undefined): Promise<Report> {
    const reader = await readerOf(workspace, { withPending: !!learned });
    return readingReport(reader.read(sentence), reader);
  }

  async function readingView(sentence: string, learned: boolean): Promise<object> {
    const [report, approved] = [await read(sentence, learned), learned ? await read(sentence, false) : undefined];
    const { lexicon } = workspace;
    return {
      words: report.words.map((word) => wordView(lexicon, sentence, word, approved)),
      frames: framesView(report.tmr, lexicon),
      uncomposed: report.tmr.uncomposed,
      unchanged: learned && !report.words.some(({ pending }) => pending),
    };
  }

  app.get("/reading", async ({ query }, response) => {
    const page = { title: "Read a sentence", sentence: text(query.sentence), learned: !!query.learned };
    try {
      response.render("reading", { ...page, read: page.sentence && (await readingView(page.sentence, page.learned)) });
    } catch (error) {
      const { status, problem } = problemOf(error);
      response.status(status).render("reading", { ...page, problem });
    }
  });

  app.post("/api/v1/readings", async ({ body }, response) => {
    const { sentence, learned } = checked(body, requestSchema, "The JSON body");
    response.json(await read(sentence, learned));
  });
}
