import OpenAI from "openai";
import { z } from "zod";
import { messageOf } from "../common/errors.js";
import { ModelError } from "./model.js";
import { retryAfterMs } from "./retry-after.js";

const optionalText = z.string().optional().catch(undefined);
const errorSchema = z.object({
  error: z.unknown().optional(),
  message: z.unknown().optional(),
  detail: z.unknown().optional(),
  code: optionalText,
  type: optionalText,
  metadata: z.object({ raw: z.unknown().optional() }).optional().catch(undefined),
});

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

const MAX_NESTING = 6;

/**
 * What an error's body says. Gemini wraps it in a list, OpenRouter quotes its provider's under `metadata.raw`, and
 * other servers have `message` or `detail` at the top.
 */
function reasonIn(body: unknown, depth = 0): string {
  if (body === undefined || body === null || depth > MAX_NESTING) return "";
  if (typeof body === "string") return reasonIn(/^\s*[[{]/.test(body) ? parsed(body) : undefined, depth + 1) || body;
  if (Array.isArray(body)) return reasonIn(body[0], depth + 1);
  const { error, message, detail, metadata } = errorSchema.safeParse(body).data ?? {};
  const reasons = [metadata?.raw, message, error, detail].map((part) => reasonIn(part, depth + 1));
  return reasons.find(Boolean) ?? JSON.stringify(body).replace(/^\{\}$/, "");
}

/** An error of any service, as OpenAI would have sent it. */
export function apiError(status: number, body: unknown, headers: Headers): InstanceType<typeof OpenAI.APIError> {
  const { code, type } = errorSchema.safeParse(errorSchema.safeParse(body).data?.error).data ?? {};
  const message = reasonIn(body) || "with no reason given";
  return OpenAI.APIError.generate(status, { error: { message, code, type } }, undefined, headers);
}

export class EndpointClient extends OpenAI {
  protected override makeStatusError(status: number, body: object, text: string | undefined, headers: Headers) {
    return apiError(status, body ?? text, headers);
  }
}

/** The service's words where it turned a request down for what the request asked. */
export const complaintOf = (error: unknown): string | undefined =>
  error instanceof OpenAI.APIError && [400, 403, 422].includes(error.status) ? error.message : undefined;

export interface Service {
  host: string;
  model: string;
  apiKey?: string;
}

/** Gemini answers a bad key with a 400, and OpenRouter an unknown model. */
const BAD_KEY = /api[ _]key (is )?(not valid|invalid|expired)|(invalid|incorrect|a valid) api[ _]key/i;
const NO_MODEL = /not a valid model|(invalid|unknown) model|model\b.{0,100}(does not exist|not found|not exist)/i;

function explainStatus(error: InstanceType<typeof OpenAI.APIError>, detail: string, { host, model }: Service) {
  const status = error.status ?? 500;
  const says = (pattern: RegExp): boolean => status === 400 && pattern.test(detail);
  if (status === 401 || status === 403 || says(BAD_KEY))
    return new ModelError(`${host} refused the API key (${detail}). Check OPENAI_API_KEY.`, "fatal");
  if (status === 402 || [error.code, error.type].includes("insufficient_quota"))
    return new ModelError(`The account at ${host} has no quota left. Add credit, or choose another model.`, "fatal");
  if (status === 404 || says(NO_MODEL))
    return new ModelError(`${host} has no model "${model}" (${detail}). Check the name and OPENAI_BASE_URL.`, "fatal");
  const transient = [408, 409, 429].includes(status) || status >= 500;
  return new ModelError(
    `${host} answered ${detail}.`,
    transient ? "transient" : "request",
    retryAfterMs(error.headers),
  );
}

/** Says what went wrong and how grave it is. The key is never repeated. */
export function explain(error: unknown, service: Service): ModelError {
  if (error instanceof ModelError) return error;
  const { host, apiKey } = service;
  const said = apiKey ? messageOf(error).replaceAll(apiKey, "[key]") : messageOf(error);
  const detail = said.slice(0, 300).replace(/\s+/g, " ").trim().replace(/\.$/, "");
  if (error instanceof OpenAI.APIConnectionError)
    return new ModelError(
      `Cannot reach ${host}. Check OPENAI_BASE_URL and that the server runs.`,
      "transient",
      0,
      true,
    );
  if (error instanceof OpenAI.APIError) return explainStatus(error, detail, service);
  return new ModelError(`${host} sent a broken reply: ${detail}.`, "transient");
}
