import { someOf } from "../common/wording.js";
import { type Adaptations, describe, effortOf, hasRoomToThink, PLAIN, parametersOf, remedyFor } from "./adaptations.js";
import { type Completion, readCompletion } from "./completion.js";
import { complaintOf, explain, failureOf, NO_MODEL } from "./failures.js";
import { type Model, ModelError, type Reply, type Request } from "./model.js";
import type { Service } from "./service.js";

const MODELS_NAMED = 20;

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
  readonly identity: string;
  private shape = PLAIN;
  private hasTakenLogprobs = false;
  private hasTakenEffort = false;

  constructor(
    readonly name: string,
    private readonly service: Service,
    private readonly timeoutMs: number,
  ) {
    this.identity = `${service.host}${service.path} ${name}`;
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
      const failure = failureOf(error);
      const explained = explain(error, this.service, this.name);
      if (failure?.reach === "request")
        return { text: explained.message, finish: "refused", inputTokens: 0, outputTokens: 0 };
      throw failure === NO_MODEL ? await this.withItsModels(explained) : explained;
    }
  }

  private async withItsModels(error: ModelError): Promise<ModelError> {
    const names = await this.service.models().catch(() => []);
    return names.length ? new ModelError(`${error.message} It has ${someOf(names, MODELS_NAMED)}.`, "fatal") : error;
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
      this.hasTakenEffort ||= !!effortOf(sent);
      return reply;
    } catch (error) {
      const complaint = complaintOf(error);
      if (complaint === undefined) throw error;
      const mayBeEffort = effortOf(sent) && !this.hasTakenEffort;
      const remedy = remedyFor(complaint, request, sent) ?? (mayBeEffort && { effort: undefined });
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
    const parameters = { model: this.name, ...parametersOf(request, shape) };
    const body = await this.service.complete(parameters, this.timeoutMs, signal);
    return readCompletion(body, JSON.stringify(request.messages).length);
  }
}
