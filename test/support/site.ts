import { chromium } from "playwright-core";
import { serve } from "../../server/app.js";
import { later } from "./cleanup.js";
import { onPath } from "./programs.js";

const ENTITIES = { amp: "&", quot: '"', lt: "<", gt: ">", nbsp: " ", "#x27": "'", "#x3D": "=" };
export const unescaped = (html) => html.replace(/&(\w+|#x\w+);/g, (all, name) => ENTITIES[name] ?? all);

/** A page's words, without its tags. */
export const wordsIn = (html) => unescaped(html.replace(/<[^>]*>/g, " ")).replace(/\s+/g, " ");

/** Requests as one browser without scripts would make them. */
export function visitor(url, headers = {}) {
  const read = async (response) => {
    const html = await response.text();
    return { status: response.status, path: response.url.slice(url.length), html, text: wordsIn(html) };
  };
  const pairs = (fields) => Object.entries(fields).flatMap(([name, value]) => [value].flat().map((it) => [name, it]));
  return {
    url,
    get: (path) => fetch(url + path, { headers }).then(read),
    post: (path, fields = {}) =>
      fetch(url + path, {
        method: "POST",
        headers,
        body: new URLSearchParams(typeof fields === "string" ? fields : pairs(fields)),
      }).then(read),
  };
}

export async function served(workspace) {
  const { url, close } = await serve(workspace, { port: 0, host: "127.0.0.1" });
  later(close);
  return { ...visitor(url), close };
}

export const chromiumPath = onPath("chromium", "chromium-browser", "google-chrome");

export async function openBrowser() {
  const browser = await chromium.launch({ executablePath: chromiumPath, args: ["--disable-quic"] });
  later(() => browser.close());
  return browser;
}
