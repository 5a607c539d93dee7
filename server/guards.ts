import { createHash, timingSafeEqual } from "node:crypto";
import { isIP } from "node:net";
import { hostname } from "node:os";
import type { RequestHandler } from "express";
import { rateLimit } from "express-rate-limit";
import { UserError } from "../common/errors.js";

export const isLoopback = (host: string): boolean =>
  ["localhost", "::1"].includes(host) || (isIP(host) === 4 && host.startsWith("127."));

/** Stops DNS rebinding, in which another site's name is pointed at this server. An address cannot be rebound. */
export function checkHost(listensOn: string, allowed: string[]): RequestHandler {
  const open = !isLoopback(listensOn);
  const names = [...allowed, ...(open ? [listensOn, hostname()] : [])].map((name) => name.toLowerCase());
  return (request, _response, next) => {
    const host = (request.hostname ?? "").toLowerCase().replace(/^\[|\]$/g, "");
    if (isLoopback(host) || names.includes(host) || (open && isIP(host))) return next();
    throw new UserError("This server does not answer to that host name. Start it with --allow-host to add one.", 403);
  };
}

/** Browsers say where a request comes from, and no page can forge that. A program that says nothing is no browser. */
export const checkOrigin: RequestHandler = (request, _response, next) => {
  const [site, origin] = [request.get("sec-fetch-site"), request.get("origin")];
  const sameOrigin = !origin || (URL.canParse(origin) && new URL(origin).host === request.get("host"));
  if (["GET", "HEAD"].includes(request.method) || (site ? ["same-origin", "none"].includes(site) : sameOrigin))
    return next();
  throw new UserError("This form was sent from another site, so nothing was done.", 403);
};

const hashed = (text: string): Buffer => createHash("sha256").update(text).digest();

/** HTTP Basic authentication. The user name is free, and is what the history records. */
export function checkPassword(password: string): RequestHandler[] {
  const identify: RequestHandler = (request, response, next) => {
    const [user = "", ...rest] = Buffer.from(request.get("authorization")?.replace(/^Basic /i, "") ?? "", "base64")
      .toString()
      .split(":");
    if (timingSafeEqual(hashed(rest.join(":")), hashed(password))) response.locals.user = user.slice(0, 100);
    next();
  };
  const throttle = rateLimit({
    windowMs: 60_000,
    limit: 30,
    skipSuccessfulRequests: true,
    requestWasSuccessful: (_request, response) => response.statusCode !== 401,
    validate: false,
    message: "Too many wrong passwords. Wait a minute.",
  });
  const demand: RequestHandler = (_request, response, next) => {
    if (response.locals.user !== undefined) return next();
    response
      .set("WWW-Authenticate", 'Basic realm="Lexwright", charset="UTF-8"')
      .status(401)
      .type("text")
      .send("Give your name and the password.");
  };
  return [throttle, identify, demand];
}
