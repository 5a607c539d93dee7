import type { Request, RequestHandler, Response } from "express";
import { UserError } from "../common/errors.js";
import { knownAs } from "../review/reviewers.js";
import type { Workspace } from "../workspace.js";

const COOKIE = "lexwright-reviewer";
const MAX_NAME = 100;
/** The longest that browsers keep a cookie. */
const KEPT_MS = 400 * 24 * 3600_000;

const tidy = (name: string): string =>
  name
    .normalize()
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();

function nameInCookie(request: Request): string {
  const cookies = new URLSearchParams(request.get("cookie")?.replace(/; */g, "&"));
  return tidy(cookies.get(COOKIE) ?? "").slice(0, MAX_NAME);
}

export function rememberName(response: Response, typed: string): void {
  const name = tidy(typed);
  if (!name || name.length > MAX_NAME) throw new UserError(`Your name should have from 1 to ${MAX_NAME} characters.`);
  response.cookie(COOKIE, name, { maxAge: KEPT_MS, httpOnly: true, sameSite: "lax" });
}

/** The name that came with the password, or else the one that the browser has kept. */
export const givenName = (response: Response): string => tidy(response.locals.user ?? "") || nameInCookie(response.req);

const REVIEW_PAGES = /^\/(entries|decisions|team)/;

/** Tells routes and views who is at work, and keeps their pages fresh, so that Back shows how things stand now. */
export const identifyReviewer =
  (workspace: Workspace): RequestHandler =>
  async (request, response, next) => {
    const given = givenName(response);
    const asksName = !given && request.method === "GET" && REVIEW_PAGES.test(request.path);
    const who = knownAs(workspace.db, given || (await workspace.reviewer()));
    Object.assign(response.locals, { who, unnamed: !given, asksName });
    response.set("Cache-Control", "no-store");
    next();
  };

export const whoIs = (response: Response): string => response.locals.who;
