// Every command in turn, in one workspace. test/evaluation/sweep.test.ts checks that none is missing.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { measuredCommand } from "./command.js";
import { eachChosen, freshFolder, percentile, report } from "./common.js";
import { oneFileFolder } from "./imports.js";
import { LAB, lexiconWithEntries, type Size } from "./sizes.js";

const ROUNDS = Number(process.env.BENCH_ROUNDS) || 7;
const START = { atMost: 0.3 };

interface Setting {
  /** The path of a throw-away file, which is written if there is a text for it. */
  file(name: string, text?: string): string;
  /** The JSON of a command, which is not timed. */
  ask(line: string): Promise<ReturnType<typeof JSON.parse>>;
}

/** What follows the command's name. Single quotes keep words together. */
type Rest = string | ((setting: Setting) => string | Promise<string>);

const edited =
  (show: string, change: object): Rest =>
  async ({ file, ask }) =>
    file("edited.json", JSON.stringify({ ...(await ask(show)), ...change }));
const lesson: Rest = async ({ ask }) => /"id":"(\w+)"/.exec(JSON.stringify(await ask("experience list")))?.[1] ?? "";
const causeWith =
  (fix: RegExp, more = ""): Rest =>
  async ({ ask }) =>
    `'${(await ask("faults")).find((group: { fix: string | null }) => fix.test(group.fix ?? "")).cause}' ${more}`;
const SOME_SENSES = "--concept INGEST --category V";

/** These change something, or work through much of the lexicon or the corpus. Later ones need what earlier ones leave. */
export const WORKING: Record<string, Rest> = {
  learn: "EMPLOY-V3 --model none",
  "learn, several seeds": "--all --word ac --model none",
  invert: "'They defenestrated the king.' --model none",
  "runs start": ({ file }) => `${file("words.csv", "word\nsquander\nEAT-V1\n")} --model none`,
  "runs retry": "1",
  "runs resume": "1",
  seeds: "",
  check: "",
  faults: "",
  coverage: "",
  gaps: "",
  senses: "--category V",
  concepts: "--lacking words",
  read: "'The mill took on ten weavers.'",
  "review approve": "1 2 3",
  "review reject": "4 5 6 --cause no-expression",
  "review restore": "4",
  "review undo": "",
  "sense set": edited("sense show GO-V11", { DEF: "to pursue, as I put it" }),
  "sense add-example": "EMPLOY-V3 'We employ cooks.'",
  "sense remove-example": "EMPLOY-V3 'We employ cooks.'",
  "sense retire": "CHAIR-N1",
  "senses restore": "CHAIR-N1",
  "senses set": `comments checked ${SOME_SENSES}`,
  "senses replace-concept": `DRINK INGEST ${SOME_SENSES} --skip-refused`,
  "senses replace-role": `INSTRUMENT LOCATION ${SOME_SENSES} --skip-refused`,
  "senses retire": "--concept COUCH --category N",
  "concept set": edited("concept show INGEST", { def: "to take in" }),
  "concept rename": "HIRE ENGAGE-STAFF",
  "concept merge": "COUCH CHAIR",
  "concept retire": "STOOL --with-senses",
  "faults fix": causeWith(/^Give/),
  "faults dismiss": causeWith(/^$/, "--reason known"),
  "import leia": () => `'${oneFileFolder()}'`,
  "import choose": "GO-V11 mine",
  "export leia": ({ file }) => file("lab"),
  "export ontolex": ({ file }) => `${file("entries.ttl")} --learned`,
  "export csv": ({ file }) => `${file("entries.csv")} --learned`,
  "import csv": ({ file }) => file("entries.csv"),
  "experience add": "'We list no slang'",
  "experience off": lesson,
  "experience on": lesson,
  "experience export": ({ file }) => file("lessons.json"),
  "experience import": ({ file }) => file("lessons.json"),
  "corpus search": "'take on X'",
  "corpus discover": "take",
  "corpus add": ({ file }) => `${file("own.txt", "The mill took on ten weavers.")} --name own`,
  "corpus reread": "own own.txt --format lines",
  "corpus choose": "own",
  "corpus remove": "own",
  "corpus add-wordnet": "",
  "models use": "none",
};

/** These read little, so their time is mostly that of loading their code. */
export const READING: Record<string, Rest> = {
  "sense show": "EAT-V1",
  "concept show": "INGEST",
  "check, again": "",
  clone: "EMPLOY-V3 engage",
  "senses, one word": "--word take",
  "senses retired": "",
  "faults dismissed": "",
  "import clashes": "",
  "review list": "",
  "review rules": "",
  "review agreement": "",
  "review history": "",
  "runs list": "",
  "runs show": "1",
  "runs log": "1 EMPLOY-V3",
  "runs compare": "1 2",
  "corpus list": "",
  "corpus files": "wordnet",
  "experience list": "",
  settings: "",
};

export const UNTIMED_COMMANDS: Record<string, string> = {
  serve: "the benchmark pages",
  "import wordnet": "the benchmark imports",
  "export wn-lmf": "the benchmark imports",
  "runs pause": "needs a run under way",
  "runs cancel": "needs a run under way",
  worker: "never ends",
  "models list": "waits for a model",
  "models test": "waits for a model",
  "experience learn": "waits for a model",
  eval: "measures accuracy",
};

const wordsIn = (line: string): string[] =>
  [...line.matchAll(/'([^']*)'|\S+/g)].map(([word, quoted]) => quoted ?? word);

export async function commands(size: Size = LAB): Promise<void> {
  const [workspace, folder] = [await lexiconWithEntries(size), freshFolder("files")];
  const measured = (line: string) => measuredCommand(workspace, wordsIn(line));
  const setting: Setting = {
    ask: async (line) => (await measured(line)).result,
    file(name, text) {
      if (text) writeFileSync(join(folder, name), text);
      return `'${join(folder, name)}'`;
    },
  };
  const secondsOf = async (name: string, rest: Rest): Promise<number> =>
    (await measured(`${name.split(",")[0]} ${typeof rest === "string" ? rest : await rest(setting)}`)).seconds;

  await eachChosen(WORKING, async (name, rest) =>
    report(name, await secondsOf(name, rest), "s", name === "import leia" ? { atMost: 1 } : {}),
  );
  await eachChosen(READING, async (name, rest) => {
    await secondsOf(name, rest); // fills what the command keeps
    const times: number[] = [];
    while (times.length < ROUNDS) times.push(await secondsOf(name, rest));
    report(`${name}, median`, percentile(times, 0.5), "s", size === LAB ? START : {});
  });
}
