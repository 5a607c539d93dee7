import { homedir } from "node:os";
import { join } from "node:path";
import { z } from "zod";
import { remembered, sum, unique } from "./common/collections.js";
import { UserError } from "./common/errors.js";
import { DEFAULT_EMBEDDED, isEmbedded } from "./models/catalogue.js";
import { EmbeddedModel } from "./models/embedded.js";
import { EndpointModel } from "./models/endpoint.js";
import { type Model, STEPS } from "./models/model.js";
import { bytesToDownload, type ModelStore } from "./models/model-file.js";
import type { Proxies } from "./models/proxies.js";
import type { Models } from "./runs/client.js";
import { type RunSettings, runSettingsSchema } from "./runs/settings.js";

type Variables = Record<string, string | undefined>;

const DEFAULT_ENDPOINT_MODEL = "gpt-4.1-mini";

const SETTING_RULES: Record<string, string> = {
  model: "A model's name has from 1 to 500 characters.",
  steps: "A model's name has from 1 to 500 characters.",
  concurrency: "The number of requests at once (the concurrency) should be a whole number from 1 to 256.",
  requestsPerMinute: "The number of requests a minute should be above 0.",
  maxTokens: "The most tokens that a run may use should be a whole number above 0.",
  timeout: "The timeout should be a number of seconds above 0, and at most 3,600.",
};

const fullName = (name: string): string => (name === "embedded" ? DEFAULT_EMBEDDED : name);

/** What the environment says. No other module reads it. */
export class Environment {
  /** The download of an embedded model, while there is one. */
  download?: { bytes: number; total: number; note?: string };
  /** Hears what a download is about to do, or why it waits. */
  onDownloadNote?: (note: string) => void;
  private readonly opened = new Map<string, Model>();

  constructor(private readonly variables: Variables = process.env) {}

  private get(name: string): string | undefined {
    return this.variables[name]?.trim() || undefined;
  }

  get workspace(): string {
    return this.get("LEXWRIGHT_WORKSPACE") ?? join(homedir(), ".lexwright");
  }

  get password(): string | undefined {
    return this.get("LEXWRIGHT_PASSWORD");
  }

  get redisUrl(): string | undefined {
    return this.get("LEXWRIGHT_REDIS_URL");
  }

  get encoderName(): string | undefined {
    return this.get("LEXWRIGHT_ENCODER");
  }

  /** Where models are kept, and how they are fetched. */
  get modelStore(): ModelStore {
    const cache = this.get("XDG_CACHE_HOME") ?? join(homedir(), ".cache");
    return {
      directory: this.get("LEXWRIGHT_MODELS") ?? join(cache, "lexwright", "models"),
      hub: (this.get("HF_ENDPOINT") ?? "https://huggingface.co").replace(/\/$/, ""),
      token: this.get("HF_TOKEN"),
      say: (note) => {
        if (this.download) this.download.note = note;
        this.onDownloadNote?.(note);
      },
      progress: (bytes, total) => {
        this.download = bytes < total ? { bytes, total } : undefined;
      },
    };
  }

  /** Undefined if none is set. A server on this machine is never reached through one. */
  get proxies(): Proxies | undefined {
    const inEitherCase = (name: string) => this.get(name) ?? this.get(name.toUpperCase());
    const proxy = (name: string): string | undefined => {
      const given = inEitherCase(name);
      const address = !given || given.includes("://") ? given : `http://${given}`;
      if (address && !URL.canParse(address))
        throw new UserError(`${name.toUpperCase()} is not an address. Write it like http://proxy.example.org:3128.`);
      return address;
    };
    const [httpProxy, httpsProxy] = [proxy("http_proxy"), proxy("https_proxy")];
    const exempt = inEitherCase("no_proxy") ?? "";
    if (exempt === "*" || !(httpProxy ?? httpsProxy)) return undefined;
    return { httpProxy: httpProxy ?? "", httpsProxy: httpsProxy ?? "", noProxy: `${exempt},localhost,127.0.0.1,[::1]` };
  }

  /** The bytes that a run with these settings would download first. */
  bytesToDownload({ model, steps }: RunSettings): number {
    if (model === "none") return 0;
    const names = unique(STEPS.map((step) => fullName(steps[step] ?? model)));
    return sum(names.map((name) => bytesToDownload(name, this.modelStore)));
  }

  private get hasEndpoint(): boolean {
    return !!(this.get("OPENAI_API_KEY") ?? this.get("OPENAI_BASE_URL"));
  }

  /** Completes and checks what a command or a form gave. */
  runSettings(given: Record<string, unknown> = {}): RunSettings {
    const model = this.get("LEXWRIGHT_MODEL") ?? (this.hasEndpoint ? DEFAULT_ENDPOINT_MODEL : DEFAULT_EMBEDDED);
    const values = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined && value !== ""));
    const { data: settings, error } = runSettingsSchema.safeParse({ model, ...values });
    if (!settings) throw new UserError(SETTING_RULES[String(error.issues[0]?.path[0])] ?? z.prettifyError(error));
    return { ...settings, model: fullName(settings.model) };
  }

  protected open(name: string, timeout: number): Model {
    if (isEmbedded(name))
      return new EmbeddedModel(name, {
        ...this.modelStore,
        threads: Number(this.get("LEXWRIGHT_THREADS")) || undefined,
      });
    if (!this.hasEndpoint)
      throw new UserError(
        `"${name}" is not an embedded model. Set OPENAI_API_KEY or OPENAI_BASE_URL to reach it, or use "embedded" or "none".`,
      );
    return new EndpointModel({
      name,
      apiKey: this.get("OPENAI_API_KEY"),
      baseUrl: this.get("OPENAI_BASE_URL"),
      timeoutMs: timeout * 1000,
    });
  }

  models({ model, steps, timeout }: RunSettings): Models | undefined {
    if (model === "none") return undefined;
    const named = (written: string): Model => {
      const name = fullName(written);
      return remembered(this.opened, isEmbedded(name) ? name : `${name} ${timeout}`, () => this.open(name, timeout));
    };
    return Object.fromEntries(STEPS.map((step) => [step, named(steps[step] ?? model)])) as Models;
  }
}
