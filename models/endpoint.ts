import { type Adaptations, describe, hasRoomToThink, PLAIN, parametersOf, remedyFor } from "./adaptations.js";
import { type Completion, readCompletion } from "./completion.js";
import { complaintOf, EndpointClient, explain } from "./endpoint-errors.js";
import { type Model, ModelError, type Reply, type Request } from "./model.js";

export interface EndpointOptions {
  name: string;
  apiKey?: string;
  baseUrl?: string;
  timeoutMs: number;
}

/** A model that does not think answers this in a word or two. */
const PROBE: Request = {
  step: "validate",
  prompt: "probe",
  messages: [{ role: "user", content: 'Is "run" an English verb? Answer Yes or No.' }],
  maxTokens: PLAIN.thinkingRoom / 4,
  temperature: 0,
};

const plusCostOf = (earlier: Reply, reply: Completion): Completion => ({
  ...reply,
  inputTokens: earlier.inputTokens + reply.inputTokens,
  outputTokens: earlier.outputTokens + reply.outputTokens,
});

/** A model behind an OpenAI-compatible endpoint. It adapts to refusals; the caller retries transient errors. */
export class EndpointModel implements Model {
  readonly name: string;
  readonly identity: string;
  private readonly client: EndpointClient;
  private readonly host: string;
  private shape = PLAIN;
  private hasTakenLogprobs = false;

  constructor(private readonly options: EndpointOptions) {
    const baseURL = options.baseUrl ?? "https://api.openai.com/v1";
    if (!/^https?:/.test(baseURL) || !URL.canParse(baseURL))
      throw new ModelError("OPENAI_BASE_URL is not an address. Write it like http://localhost:8080/v1.", "fatal");
    // The client's own timeout ends when the headers arrive, so it is set beyond ours, which covers the body too.
    const timeout = Math.ceil(2 * options.timeoutMs);
    this.client = new EndpointClient({ apiKey: options.apiKey ?? "unused", baseURL, maxRetries: 0, timeout });
    this.name = options.name;
    this.host = new URL(baseURL).host;
    this.identity = `${this.host}${new URL(baseURL).pathname} ${options.name}`;
  }

  async prepare(): Promise<void> {}

  adaptations(): string[] {
    return describe(this.shape);
  }

  async ask(request: Request, signal?: AbortSignal): Promise<Reply> {
    try {
      const { thought, ...reply } = await this.askPastThoughts(request, signal);
      return reply;
    } catch (error) {
      signal?.throwIfAborted();
      throw explain(error, { host: this.host, model: this.name, apiKey: this.options.apiKey });
    }
  }

  private adapt(change: Partial<Adaptations>): void {
    this.shape = { ...this.shape, ...change };
  }

  /** A reply that was cut off may be the start of a thought, with nothing to mark it as one. */
  private async askPastThoughts(request: Request, signal?: AbortSignal): Promise<Completion> {
    const hadRoom = hasRoomToThink(this.shape);
    let reply = await this.askAdapting(request, signal);
    if (reply.thought) this.adapt({ thinks: true });
    if (reply.finish !== "cut-off") return reply;
    if (this.shape.thinks === undefined) {
      const probe = await this.askAdapting(PROBE, signal);
      this.adapt({ thinks: this.shape.thinks || probe.thought });
      reply = plusCostOf(probe, reply);
    }
    if (!this.shape.thinks) return reply;
    if (!hadRoom) return plusCostOf(reply, await this.askPastThoughts(request, signal));
    return reply.thought ? reply : { ...reply, text: "", odds: undefined };
  }

  private async askAdapting(request: Request, signal?: AbortSignal): Promise<Completion> {
    const sent = this.shape;
    const withLogprobs = !!request.yesNo && sent.logprobs;
    try {
      const reply = await this.send(request, sent, signal);
      this.hasTakenLogprobs ||= withLogprobs;
      return reply;
    } catch (error) {
      const complaint = complaintOf(error);
      if (complaint === undefined) throw error;
      const remedy = remedyFor(complaint, request, sent);
      if (remedy) {
        this.adapt(remedy);
        return this.askAdapting(request, signal);
      }
      if (!withLogprobs || this.hasTakenLogprobs) throw error;
      return this.askPastRefusal(request, sent, signal);
    }
  }

  /**
   * Where a refusal names no cause, log-probabilities are the likeliest one. But it may have been a passing error, so they
   * are given up only if the request is taken without them, and then refused with them once more.
   */
  private async askPastRefusal(request: Request, sent: Adaptations, signal?: AbortSignal): Promise<Completion> {
    const without = await this.send(request, { ...sent, logprobs: false }, signal);
    try {
      const reply = await this.send(request, sent, signal);
      this.hasTakenLogprobs = true;
      return plusCostOf(without, reply);
    } catch (error) {
      if (complaintOf(error) === undefined || this.hasTakenLogprobs) throw error;
      this.adapt({ logprobs: false });
      return without;
    }
  }

  private async send(request: Request, shape: Adaptations, signal?: AbortSignal): Promise<Completion> {
    signal?.throwIfAborted();
    const { timeoutMs } = this.options;
    const call = new AbortController();
    const abort = (): void => call.abort();
    const timer = setTimeout(abort, timeoutMs);
    signal?.addEventListener("abort", abort);
    try {
      const parameters = { model: this.name, ...parametersOf(request, shape) };
      const body = await this.client.chat.completions.create(parameters, { signal: call.signal });
      return readCompletion(body, JSON.stringify(request.messages).length);
    } catch (error) {
      if (!call.signal.aborted) throw error;
      const problem = `${this.host} did not answer within ${timeoutMs / 1000} s. Raise the timeout, or try later.`;
      throw new ModelError(problem, "transient");
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
    }
  }
}
