import { once } from "node:events";
import type { AddressInfo } from "node:net";
import express, { type ErrorRequestHandler, type Express } from "express";
import { engine } from "express-handlebars";
import helmet from "helmet";
import { UserError } from "../common/errors.js";
import { packagePath } from "../common/paths.js";
import { ModelError } from "../models/model.js";
import { decisionShownTo } from "../review/blind.js";
import { findDecision } from "../review/history.js";
import type { Workspace } from "../workspace.js";
import { checkHost, checkOrigin, checkPassword, isLoopback } from "./guards.js";
import { helpers } from "./helpers.js";
import { stagesAround } from "./navigation.js";
import { returnTo, whole } from "./params.js";
import { identifyReviewer, whoIs } from "./reviewer.js";
import { bulkRoutes } from "./routes/bulk.js";
import { clashRoutes } from "./routes/clashes.js";
import { completionRoutes } from "./routes/completions.js";
import { conceptEditorRoutes } from "./routes/concept-editor.js";
import { conceptRoutes } from "./routes/concepts.js";
import { corporaRoutes } from "./routes/corpora.js";
import { corpusRoutes } from "./routes/corpus.js";
import { decisionRoutes } from "./routes/decisions.js";
import { entryRoutes } from "./routes/entries.js";
import { experienceRoutes } from "./routes/experience.js";
import { exportRoutes } from "./routes/exports.js";
import { faultRoutes } from "./routes/faults.js";
import { gapRoutes } from "./routes/gaps.js";
import { homeRoutes } from "./routes/home.js";
import { importRoutes } from "./routes/imports.js";
import { inversionRoutes } from "./routes/inversions.js";
import { knowledgeRoutes } from "./routes/knowledge.js";
import { readingRoutes } from "./routes/reading.js";
import { retiredRoutes } from "./routes/retired.js";
import { runRoutes } from "./routes/runs.js";
import { seedRoutes } from "./routes/seeds.js";
import { senseEditorRoutes } from "./routes/sense-editor.js";
import { senseRoutes } from "./routes/senses.js";
import { wordRoutes } from "./routes/words.js";
import { Site } from "./site.js";
import { waitForWriters } from "./writers.js";

export interface ServeOptions {
  port: number;
  host: string;
  allowedHosts?: string[];
  /** The model that forms start with. */
  model?: string;
}

const ROUTES = [
  homeRoutes,
  seedRoutes,
  runRoutes,
  entryRoutes,
  decisionRoutes,
  readingRoutes,
  corpusRoutes,
  corporaRoutes,
  knowledgeRoutes,
  wordRoutes,
  bulkRoutes,
  retiredRoutes,
  senseEditorRoutes,
  senseRoutes,
  conceptRoutes,
  conceptEditorRoutes,
  faultRoutes,
  clashRoutes,
  completionRoutes,
  inversionRoutes,
  gapRoutes,
  experienceRoutes,
  exportRoutes,
];

const showError: ErrorRequestHandler = (error, request, response, _next) => {
  const stated = error.status >= 400 && error.status < 600 ? error.status : 500;
  const status = error instanceof ModelError ? 422 : stated;
  if (status === 500) console.error(error);
  if (response.headersSent) return void response.destroy();
  const message =
    status === 500
      ? "Something went wrong inside Lexwright. The terminal that runs it has the details."
      : error.message;
  if (request.path.startsWith("/api/")) response.status(status).json({ error: message });
  else
    response.status(status).render("problem", { title: status === 404 ? "Not found" : "That did not work", message });
};

export function createApp(site: Site, { host, allowedHosts = [] }: ServeOptions): Express {
  const { password } = site.workspace.environment;
  if (!isLoopback(host) && !password)
    throw new UserError(`Serving on ${host} opens the workspace to other machines. Set LEXWRIGHT_PASSWORD first.`);
  const views = packagePath("views");
  const app = express();
  app.engine(
    "hbs",
    engine({
      extname: ".hbs",
      layoutsDir: views,
      defaultLayout: "layout",
      helpers,
      compilerOptions: { preventIndent: true },
    }),
  );
  app.set("views", views).set("view engine", "hbs").enable("view cache").disable("etag");
  app.use(
    helmet({
      contentSecurityPolicy: {
        directives: { styleSrc: ["'self'"], fontSrc: ["'self'"], upgradeInsecureRequests: null },
      },
      // Under "no-referrer" a browser would hide the Origin of our own forms.
      referrerPolicy: { policy: "same-origin" },
      strictTransportSecurity: false,
    }),
  );
  app.use(checkHost(host, allowedHosts), ...(password ? checkPassword(password) : []), checkOrigin);
  app.use(express.static(packagePath("server/public")));
  app.use(express.urlencoded({ limit: "2mb", parameterLimit: 20_000 }), express.json({ limit: "100kb" }));
  app.use(identifyReviewer(site.workspace), (request, response, next) => {
    request.body ??= {};
    const { db } = site.workspace;
    const did = findDecision(db, whole(request.query.did) ?? 0);
    Object.assign(response.locals, {
      here: returnTo(request.originalUrl, { did: undefined, attached: undefined, ignored: undefined }),
      stages: stagesAround(request.path),
      did: did && decisionShownTo(db, whoIs(response), did),
    });
    next();
  });
  importRoutes(app, site); // an import waits for the lock on its own thread
  app.use(waitForWriters(site));
  for (const routes of ROUTES) routes(app, site);
  app.use(() => {
    throw new UserError("There is no such page.", 404);
  });
  return app.use(showError);
}

export async function serve(
  workspace: Workspace,
  options: ServeOptions,
): Promise<{ url: string; close(): Promise<void> }> {
  const site = new Site(workspace, options.model);
  const server = createApp(site, options).listen(options.port, options.host);
  server.requestTimeout = 60 * 60_000; // a large upload on a slow link
  server.keepAliveTimeout = 65_000; // a request that came while a run held the thread must not find its socket closed
  await once(server, "listening");
  const host = options.host.includes(":") ? `[${options.host}]` : options.host;
  return {
    url: `http://${host}:${(server.address() as AddressInfo).port}`,
    async close() {
      server.close();
      server.closeAllConnections();
      await site.close();
    },
  };
}
