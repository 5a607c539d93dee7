// Every way in which an endpoint fails, sorted by how far the failure reaches.
import { APIError } from "openai/core/error";
import { messageOf } from "../common/errors.js";
import { ModelError, type Severity } from "./model.js";
import { retryAfterMs } from "./retry-after.js";
import type { Service } from "./service.js";

interface Answer {
  status: number;
  /** The reason that the service gave. */
  reason: string;
  /** All of the body, for codes and details that lie deep in it. */
  body: string;
}

interface Told {
  service: Service;
  model: string;
  /** The status and the reason, fit to be shown. */
  detail: string;
}

interface Failure {
  /** "try" is sent again, "request" counts as a refusal to answer, "seed" fails one seed, and "run" stops the run. */
  reach: "try" | "request" | "seed" | "run";
  holdUp?: ModelError["holdUp"];
  matches(answer: Answer): boolean;
  explain(told: Told): string;
}

const asAnswered = ({ service, detail }: Told): string => `${service.host} answered ${detail}.`;
const addressOf = ({ isFromEnvironment }: Service): string =>
  isFromEnvironment ? "OPENAI_BASE_URL" : "the address on the Model page";

/** Azure's and OpenAI's codes, and the field in which OpenRouter quotes what its moderation flagged. */
const FILTER_CODES =
  /"(content_filter|content_policy_violation|invalid_prompt|ResponsibleAIPolicyViolation|flagged_input)"/;
const FILTER_WORDS = /\bflagged\b|content (management |filtering )?policy|prohibited.content|^\d+ request blocked:/i;
/** Gemini answers a bad key with a 400, OpenRouter an unknown model, and Anthropic an empty account. */
const BAD_KEY = /api[ _]key (is )?(not valid|invalid|expired)|(invalid|incorrect|a valid) api[ _]key/i;
const UNKNOWN_MODEL =
  /not a valid model|(invalid|unknown) model|no models? loaded|model\b.{0,100}(does not exist|not found|not exist)/i;
const NO_CREDIT = /credit balance|insufficient (credit|balance|fund)|usage limits?\b/i;
const DAILY_LIMIT = /"quotaId":"\w*PerDay|free-models-per-day/;

export const NO_MODEL: Failure = {
  reach: "run",
  matches: ({ status, reason }) =>
    (status === 404 && /model|deployment/i.test(reason) && !reason.includes("/models")) ||
    (status === 400 && UNKNOWN_MODEL.test(reason)),
  explain: ({ service, model, detail }) => `${service.host} has no model "${model}" (${detail}). Check the name.`,
};

const FORBIDDEN: Failure = {
  reach: "run",
  matches: ({ status }) => status === 403,
  explain: ({ service, model, detail }) =>
    `${service.host} does not allow this request (${detail}). Check that the account may use ${model}.`,
};

/** The first row that matches counts. docs/models.md has the same table. */
const FAILURES: Failure[] = [
  {
    reach: "request",
    matches: ({ status, reason, body }) =>
      [400, 403, 422, 502].includes(status) && (FILTER_CODES.test(body) || FILTER_WORDS.test(reason)),
    explain: ({ service, detail }) => `The content filter of ${service.host} blocked this request (${detail}).`,
  },
  {
    reach: "run",
    matches: ({ status, reason }) => status === 401 || ([400, 403].includes(status) && BAD_KEY.test(reason)),
    explain: ({ service: { host, isFromEnvironment }, detail }) =>
      isFromEnvironment
        ? `${host} refused the API key (${detail}). Check OPENAI_API_KEY.`
        : `${host} wants an API key (${detail}). A key goes only to the address in OPENAI_BASE_URL, so set that and OPENAI_API_KEY.`,
  },
  {
    reach: "run",
    matches: ({ status, reason, body }) =>
      status === 402 ||
      body.includes('"insufficient_quota"') ||
      ([400, 403].includes(status) && NO_CREDIT.test(reason)),
    explain: ({ service, detail }) =>
      `The account at ${service.host} has no quota left (${detail}). Add credit, or choose another model.`,
  },
  {
    reach: "run",
    matches: ({ status, body }) => status === 429 && DAILY_LIMIT.test(body),
    explain: ({ service }) => `Today's quota at ${service.host} is used up. Resume tomorrow, or choose another model.`,
  },
  NO_MODEL,
  {
    reach: "run",
    matches: ({ status, reason }) => status < 400 || [404, 405].includes(status) || /unexpected endpoint/i.test(reason),
    explain: ({ service, detail }) =>
      `${service.address} is not an OpenAI-compatible endpoint (${detail.replace(/^\d+ (?=with a web|Unexpected)/, "it answered ")}). ` +
      `Check ${addressOf(service)}${service.path.includes("/v1") ? "" : ", which usually ends in /v1"}.`,
  },
  FORBIDDEN,
  { reach: "try", holdUp: "rate limit", matches: ({ status }) => status === 429, explain: asAnswered },
  { reach: "try", matches: ({ status }) => [408, 409].includes(status) || status >= 500, explain: asAnswered },
  { reach: "seed", matches: () => true, explain: asAnswered },
];

const SEVERITIES: Record<Failure["reach"], Severity> = {
  try: "transient",
  request: "request",
  seed: "request",
  run: "fatal",
};

const answerIn = ({ status = 0, message, error }: APIError): Answer => ({
  status,
  reason: message,
  body: JSON.stringify(error ?? ""),
});

/** Undefined for an error that is no answer of a service's. */
export function failureOf(error: unknown): Failure | undefined {
  if (!(error instanceof APIError) || !error.status) return undefined;
  const answer = answerIn(error);
  return FAILURES.find(({ matches }) => matches(answer));
}

/** The service's words where it may have turned a request down for one of its parameters. OpenAI does so with a 403 too. */
export function complaintOf(error: unknown): string | undefined {
  const failure = failureOf(error);
  return failure === FORBIDDEN || failure?.reach === "seed" ? messageOf(error) : undefined;
}

/** Gemini gives its wait in the body, as `"retryDelay": "17s"`. */
function waitAskedBy(error: APIError): number {
  const seconds = /retryDelay\\*":\s*\\*"([\d.]+)s/.exec(answerIn(error).body)?.[1];
  return retryAfterMs(error.headers) || 1000 * (Number(seconds) || 0);
}

/** Says what went wrong and how grave it is. The key is never repeated. */
export function explain(error: unknown, service: Service, model = "its models"): ModelError {
  if (error instanceof ModelError) return error;
  const { host, apiKey } = service;
  const said = apiKey ? messageOf(error).replaceAll(apiKey, "[key]") : messageOf(error);
  const detail = said.slice(0, 300).replace(/\s+/g, " ").trim().replace(/\.$/, "");
  const failure = failureOf(error);
  if (failure) {
    const message = failure.explain({ service, model, detail });
    return new ModelError(message, SEVERITIES[failure.reach], waitAskedBy(error as APIError), failure.holdUp);
  }
  if (!(error instanceof APIError)) return new ModelError(`${host} sent a broken reply: ${detail}.`, "transient");
  const problem = `Cannot reach ${host}. Check ${addressOf(service)} and that the server runs.`;
  return new ModelError(problem, "transient", 0, "unreachable");
}
