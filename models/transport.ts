// How requests reach an endpoint. `fetch` makes several web streams for each, and so takes far more CPU than `request`.
import { lazyPackage } from "../common/packages.js";

const undici = lazyPackage<typeof import("undici")>("undici");

/** undici gives up after 300 s, whatever timeout was asked for. */
const PATIENT = { headersTimeout: 0, bodyTimeout: 0 };
const REDIRECTS = [301, 302, 303, 307, 308];
/** Nothing here unpacks a reply, and some gateways refuse a request that names no program. */
const DEFAULT_HEADERS = { "accept-encoding": "identity", "user-agent": "undici" };

/** All that OpenAI's client reads of a reply that is not streamed. */
export type Answer = Pick<Response, "ok" | "status" | "url" | "headers" | "text" | "json">;

/** `fetch` knows which methods and headers may follow a redirect. */
function followRedirects(url: string, init: RequestInit): Promise<Answer> {
  const { fetch, getGlobalDispatcher } = undici();
  const dispatcher = getGlobalDispatcher().compose(
    (dispatch) => (options, handler) => dispatch({ ...options, ...PATIENT }, handler),
  );
  // undici and Node each declare these same types.
  return fetch(url, { ...(init as object), headers: [...new Headers(init.headers)], dispatcher }) as Promise<Answer>;
}

/** Stands in for `fetch`, for a request whose body is text. It goes through the process's proxies too. */
export async function send(url: string, init: RequestInit): Promise<Answer> {
  const { statusCode, headers, body } = await undici().request(url, {
    method: init.method,
    headers: { ...DEFAULT_HEADERS, ...Object.fromEntries(new Headers(init.headers)) },
    body: init.body as string | undefined,
    signal: init.signal,
    ...PATIENT,
  });
  if (REDIRECTS.includes(statusCode) && init.redirect !== "manual") {
    await body.dump();
    return followRedirects(url, init);
  }
  return {
    ok: statusCode < 300,
    status: statusCode,
    url,
    headers: new Headers(Object.entries(headers).map(([name, value]): [string, string] => [name, String(value)])),
    text: () => body.text(),
    json: () => body.json(),
  };
}
