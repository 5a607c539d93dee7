import OpenAI from "openai";
import { type Model, ModelError, oddsOfYes, type Reply, type Request } from "./model.js";

export interface EndpointOptions {
  name: string;
  apiKey?: string;
  baseUrl?: string;
  timeoutMs: number;
}

/** Reasoning models spend completion tokens on thought before the first word of their answer. */
const REASONING_ROOM = 4000;

/** Parameters that some models refuse. Each is given up the first time that the endpoint names it in an error. */
const OPTIONAL = ["max_tokens", "temperature", "logprobs"] as const;

function retryAfterMs(headers: Headers | undefined): number {
  const value = headers?.get("retry-after") ?? "";
  return Number(headers?.get("retry-after-ms")) || Number(value) * 1000 || Date.parse(value) - Date.now() || 0;
}

/** A model behind an OpenAI-compatible endpoint. It makes one try; the caller retries transient errors. */
export class EndpointModel implements Model {
  readonly name: string;
  readonly identity: string;
  private readonly client: OpenAI;
  private readonly host: string;
  private readonly refused = new Set<string>();
  /** Set once a reply has run out of tokens before its first visible word. */
  private thinks = false;

  constructor(private readonly options: EndpointOptions) {
    const baseURL = options.baseUrl ?? "https://api.openai.com/v1";
    if (!/^https?:/.test(baseURL) || !URL.canParse(baseURL))
      throw new ModelError("OPENAI_BASE_URL is not an address. Write it like http://localhost:8080/v1.", "fatal");
    this.client = new OpenAI({
      apiKey: options.apiKey ?? "unused",
      baseURL,
      maxRetries: 0,
      timeout: options.timeoutMs,
    });
    this.name = options.name;
    this.host = new URL(baseURL).host;
    this.identity = `${this.host}${new URL(baseURL).pathname} ${options.name}`;
  }

  async prepare(): Promise<void> {}

  async ask(request: Request, signal?: AbortSignal): Promise<Reply> {
    signal?.throwIfAborted();
    const sent = OPTIONAL.filter((parameter) => !this.refused.has(parameter));
    // The client's own timeout ends when the headers arrive; this one covers the body too.
    const call = new AbortController();
    const abort = (): void => call.abort();
    const timer = setTimeout(abort, this.options.timeoutMs);
    signal?.addEventListener("abort", abort);
    try {
      return await this.complete(request, sent, call.signal);
    } catch (error) {
      signal?.throwIfAborted();
      const named =
        error instanceof OpenAI.APIError && [400, 403, 422].includes(error.status)
          ? sent.find((parameter) => error.message.includes(parameter))
          : undefined;
      if (!named || /context/i.test(String(error))) throw this.explain(error, call.signal.aborted);
      this.refused.add(named);
      return await this.ask(request, signal);
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
    }
  }

  private async complete(request: Request, sent: string[], signal: AbortSignal): Promise<Reply> {
    const { choices, usage } = await this.client.chat.completions.create(
      {
        model: this.name,
        messages: request.messages,
        ...(sent.includes("max_tokens")
          ? { max_tokens: request.maxTokens + (this.thinks ? REASONING_ROOM : 0) }
          : { max_completion_tokens: request.maxTokens + REASONING_ROOM }),
        ...(sent.includes("temperature") && { temperature: request.temperature }),
        ...(request.yesNo && sent.includes("logprobs") && { logprobs: true, top_logprobs: 5 }),
      },
      { signal },
    );
    const choice = choices?.[0];
    if (!choice?.message) throw new Error("its answer is not a chat completion");
    const text = typeof choice.message.content === "string" ? choice.message.content : "";
    const first = choice.logprobs?.content?.[0]?.top_logprobs ?? [];
    const refused = choice.message.refusal || choice.finish_reason === "content_filter";
    const visible = text.replace(/^\s*<think>[\s\S]*?(<\/think>\s*|$)/, "");
    this.thinks ||= choice.finish_reason === "length" && !visible.trim();
    return {
      text: choice.message.refusal || visible,
      finish: refused ? "refused" : choice.finish_reason === "length" ? "cut-off" : "done",
      odds: oddsOfYes(first.map(({ token, logprob }) => [token, Math.exp(logprob)])),
      inputTokens: usage?.prompt_tokens ?? Math.ceil(JSON.stringify(request.messages).length / 4),
      outputTokens: usage?.completion_tokens ?? Math.ceil(text.length / 4),
    };
  }

  private explain(error: unknown, timedOut: boolean): ModelError {
    const { apiKey, timeoutMs } = this.options;
    const said = error instanceof Error ? error.message : String(error);
    const detail = (apiKey ? said.replaceAll(apiKey, "[key]") : said).slice(0, 300);
    if (timedOut || error instanceof OpenAI.APIConnectionTimeoutError)
      return new ModelError(
        `${this.host} did not answer within ${timeoutMs / 1000} s. Raise --timeout, or try later.`,
        "transient",
      );
    if (error instanceof OpenAI.APIConnectionError)
      return new ModelError(
        `Cannot reach ${this.host}. Check OPENAI_BASE_URL and that the server runs.`,
        "transient",
        0,
        true,
      );
    if (!(error instanceof OpenAI.APIError))
      return new ModelError(`${this.host} sent a broken reply: ${detail}.`, "transient");
    if (error.status === 401 || error.status === 403)
      return new ModelError(`${this.host} refused the API key (${error.status}). Check OPENAI_API_KEY.`, "fatal");
    if (error.status === 402 || [error.code, error.type].includes("insufficient_quota"))
      return new ModelError(
        `The account at ${this.host} has no quota left. Add credit, or choose another model.`,
        "fatal",
      );
    if (error.status === 404)
      return new ModelError(`${this.host} has no model "${this.name}". Check --model and OPENAI_BASE_URL.`, "fatal");
    const transient = [408, 409, 429].includes(error.status) || error.status >= 500;
    return new ModelError(
      `${this.host} answered: ${detail}`,
      transient ? "transient" : "request",
      retryAfterMs(error.headers),
    );
  }
}
