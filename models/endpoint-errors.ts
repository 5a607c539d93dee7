// Brings the error bodies of different services into one form.
import type { ClientOptions, OpenAI } from "openai";
import { APIError } from "openai/core/error";
import { z } from "zod";

const errorSchema = z.object({
  error: z.unknown().optional(),
  message: z.unknown().optional(),
  detail: z.unknown().optional(),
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
  if (typeof body === "string" && /^\s*</.test(body)) return "with a web page";
  if (typeof body === "string") return reasonIn(/^\s*[[{]/.test(body) ? parsed(body) : undefined, depth + 1) || body;
  if (Array.isArray(body)) return reasonIn(body[0], depth + 1);
  const { error, message, detail, metadata } = errorSchema.safeParse(body).data ?? {};
  const reasons = [metadata?.raw, message, error, detail].map((part) => reasonIn(part, depth + 1));
  return reasons.find(Boolean) ?? JSON.stringify(body).replace(/^\{\}$/, "");
}

/** An error of any service, as OpenAI would have sent it. `body` keeps what that form has no place for. */
function apiError(status: number, body: unknown, headers: Headers): APIError {
  const message = reasonIn(body) || "with no reason given";
  return APIError.generate(status, { error: { message, body } }, undefined, headers);
}

/** OpenRouter reports a provider's failure in a reply with status 200, and LM Studio a wrong path. */
const statusSchema = z.union([
  z
    .string()
    .min(1)
    .transform(() => 502),
  z.object({ code: z.number().min(400).max(599).catch(502) }).transform(({ code }) => code),
]);
/** Optional, since zod takes far longer to say why a reply does not fit than to pass it. */
const failureSchema = z.object({ error: statusSchema.optional() });
const choicesSchema = z.object({ choices: z.array(z.unknown()) });

/** Throws the failure that a reply with status 200 reports. A web page is as good as a wrong address. */
export function throwIfFailure(body: unknown): void {
  if (typeof body === "string" && /^\s*<(!doctype|html)/i.test(body)) throw apiError(404, body, new Headers());
  for (const part of [body, choicesSchema.safeParse(body).data?.choices[0]]) {
    const status = failureSchema.safeParse(part).data?.error;
    if (status) throw apiError(status, { error: (part as { error: unknown }).error }, new Headers());
  }
}

/** The library is loaded with the first request, since that takes longer than most commands do. */
export async function endpointClient(options: ClientOptions): Promise<OpenAI> {
  const { OpenAI } = await import("openai");
  class EndpointClient extends OpenAI {
    protected override makeStatusError(status: number, body: object, text: string | undefined, headers: Headers) {
      return apiError(status, body ?? text, headers);
    }
  }
  return new EndpointClient(options);
}
