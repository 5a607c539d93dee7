import type OpenAI from "openai";
import { z } from "zod";
import { lazy, unique } from "../common/collections.js";
import { endpointClient, throwIfFailure } from "./endpoint-errors.js";
import { ModelError } from "./model.js";
import { send } from "./transport.js";
import { WaitingLine } from "./waiting-line.js";

export const OPENAI_ADDRESS = "https://api.openai.com/v1";

export interface ServiceOptions {
  address: string;
  /** Only for the address that the environment names. Without them, a request says nothing about who sends it. */
  credentials?: { apiKey?: string };
}

const LISTING_MS = 5000;
/** The client's own timeout ends when the headers arrive, so it is put out of the way of ours. */
const NEVER_MS = 2 ** 31 - 1;
const NOT_FOR_CHAT = /embed|rerank|whisper|\btts\b|dall-e|moderation/i;

const listedSchema = z.array(z.object({ id: z.string().max(500) }));
/** Together sends the bare list. */
const listSchema = z.union([listedSchema, z.object({ data: listedSchema }).transform(({ data }) => data)]);

/** The base of an address, which may have been copied with the path of a request. */
export function readAddress(written: string): URL {
  if (!/^https?:\/\//i.test(written) || !URL.canParse(written))
    throw new ModelError("The endpoint is not an address. Write it like http://localhost:8080/v1.", "fatal");
  const url = new URL(written);
  url.pathname = url.pathname.replace(/\/chat\/completions\/?$/, "");
  return url;
}

/** The client reads further secrets from the environment by itself, so none of its headers is let through. */
const ANONYMOUS: RequestInit = {
  headers: { accept: "application/json", "content-type": "application/json" },
  redirect: "manual",
};

/** An OpenAI-compatible server. Its models share one, since they share its queue. */
export class Service {
  readonly host: string;
  /** Without the query, which may hold a secret. */
  readonly address: string;
  readonly path: string;
  readonly apiKey?: string;
  readonly isFromEnvironment: boolean;
  private readonly client: () => Promise<OpenAI>;
  private readonly line = new WaitingLine();

  constructor({ address, credentials }: ServiceOptions) {
    const url = readAddress(address);
    this.host = url.host;
    this.path = url.pathname;
    this.address = url.origin + url.pathname;
    this.apiKey = credentials?.apiKey;
    this.isFromEnvironment = !!credentials;
    // Azure takes the key in a header of its own, which `fetch` would not drop at a redirect.
    const isAzure = url.searchParams.has("api-version");
    this.client = lazy(() =>
      endpointClient({
        baseURL: this.address,
        defaultQuery: Object.fromEntries(url.searchParams),
        apiKey: this.apiKey ?? "unused",
        ...(isAzure && { defaultHeaders: { "api-key": this.apiKey }, fetchOptions: { redirect: "manual" } }),
        maxRetries: 0,
        timeout: NEVER_MS,
        fetch: (target, init) => send(String(target), { ...init, ...(!credentials && ANONYMOUS) }) as Promise<Response>,
      }),
    );
  }

  /** The body of the reply, which may be anything but a report of a failure. */
  async complete(
    parameters: OpenAI.ChatCompletionCreateParamsNonStreaming,
    timeoutMs: number,
    signal?: AbortSignal,
  ): Promise<unknown> {
    const client = await this.client();
    signal?.throwIfAborted();
    const call = new AbortController();
    const abort = (): void => call.abort();
    const leaveLine = this.line.join(timeoutMs, abort);
    signal?.addEventListener("abort", abort);
    try {
      const body = await client.chat.completions.create(parameters, { signal: call.signal });
      throwIfFailure(body);
      return body;
    } catch (error) {
      if (!call.signal.aborted) throw error;
      const problem = `${this.host} did not answer within ${timeoutMs / 1000} s. Raise the timeout, or try later.`;
      throw new ModelError(problem, "transient", 0, "timeout");
    } finally {
      leaveLine();
      signal?.removeEventListener("abort", abort);
    }
  }

  /** The names of its models for chat. An address of Azure's names its one deployment. */
  async models(): Promise<string[]> {
    const deployment = /\/openai\/deployments\/([^/]+)/.exec(this.path)?.[1];
    if (deployment) return [deployment];
    const body = await (await this.client()).get("/models", { signal: AbortSignal.timeout(LISTING_MS) });
    throwIfFailure(body);
    // Gemini lists "models/gemini-2.5-flash", and takes the name with or without the prefix.
    const names = (listSchema.safeParse(body).data ?? []).map(({ id }) => id.replace(/^models\/(?=gem)/, ""));
    return unique(names.filter((name) => !NOT_FOR_CHAT.test(name))).sort();
  }
}
