import { expect, test } from "vitest";
import { createProgram } from "../../cli/program.js";
import { unique } from "../../common/collections.js";
import { READING, UNTIMED_COMMANDS, WORKING } from "../../evaluation/benchmarks/commands.js";
import { EXPORT_PREVIEWS, JOBS, PAGES, UNTIMED_ROUTES } from "../../evaluation/benchmarks/visits.js";
import { runnable } from "../../scripts/command-reference.js";
import { createApp } from "../../server/app.js";
import { Site } from "../../server/site.js";
import { emptyWorkspace } from "../support/workspace.js";

const namesIn = (...tables: object[]) =>
  unique(tables.flatMap(Object.keys).map((name) => name.split(",")[0])).toSorted();

test("the benchmark times every command, or says why not", async () => {
  const commands = runnable(await createProgram()).map(({ name }) => name.replace(/^eval .*/, "eval"));
  expect(namesIn(WORKING, READING, UNTIMED_COMMANDS)).toEqual(unique(commands).toSorted());
});

test("the benchmark times every route, or names the command that does its work", () => {
  const { router } = createApp(new Site(emptyWorkspace()), { port: 0, host: "127.0.0.1" });
  const routes = router.stack.flatMap(({ route }) =>
    route ? [route.path].flat().map((path) => `${route.stack[0].method.toUpperCase()} ${path}`) : [],
  );
  expect(namesIn(PAGES, EXPORT_PREVIEWS, JOBS, UNTIMED_ROUTES)).toEqual(unique(routes).toSorted());
  expect(namesIn(WORKING, UNTIMED_COMMANDS)).toEqual(expect.arrayContaining(Object.values(UNTIMED_ROUTES)));
});
