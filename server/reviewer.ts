import type { Request, RequestHandler, Response } from "express";
import { UserError } from "../common/errors.js";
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

/** Sets `who` for routes and views: the name given with the password, else the browser's, else the workspace's. */
export const identifyReviewer =
  (workspace: Workspace): RequestHandler =>
  async (request, response, next) => {
    const named = tidy(response.locals.user ?? "") || nameInCookie(request);
    Object.assign(response.locals, { who: named || (await workspace.reviewer()), unnamed: !named });
    next();
  };

export const whoIs = (response: Response): string => response.locals.who;
