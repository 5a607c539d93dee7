import { homedir } from "node:os";
import { join } from "node:path";
import { z } from "zod";
import { remembered, sum, unique } from "./common/collections.js";
import { UserError } from "./common/errors.js";
import { someOf } from "./common/wording.js";
import { DEFAULT_EMBEDDED, isEmbedded } from "./models/catalogue.js";
import { EmbeddedModel } from "./models/embedded.js";
import { EndpointModel } from "./models/endpoint.js";
import { type Model, STEPS } from "./models/model.js";
import { bytesToDownload, type ModelStore } from "./models/model-file.js";
import type { Proxies } from "./models/proxies.js";
import { OPENAI_ADDRESS, readAddress, Service } from "./models/service.js";
import type { Models } from "./runs/client.js";
import { type ModelChoice, type RunSettings, runSettingsSchema } from "./runs/settings.js";

type Variables = Record<string, string | undefined>;

const DEFAULT_ENDPOINT_MODEL = "gpt-4.1-mini";
const MODELS_NAMED = 20;

const SETTING_RULES: Record<string, string> = {
  model: "A model's name has from 1 to 500 characters.",
  steps: "A model's name has from 1 to 500 characters.",
  endpoint: "An endpoint's address has at most 500 characters.",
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
  /** What was chosen for the workspace, which the variables and a command's options go before. */
  chosen: () => ModelChoice = () => ({});
  private readonly opened = new Map<string, Model>();
  private readonly services = new Map<string | undefined, Service>();
  /** The models of the environment's endpoint, once it has listed them. */
  private listed: string[] = [];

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

  get hasEndpoint(): boolean {
    return !!(this.get("OPENAI_API_KEY") ?? this.get("OPENAI_BASE_URL"));
  }

  get namedModel(): string | undefined {
    return this.get("LEXWRIGHT_MODEL");
  }

  /**
   * The server at an address or, without one, the environment's. This is the only place where the key is handed out, and
   * an address from a page, a workspace or a stored run never gets it.
   */
  service(address?: string): Service {
    return remembered(this.services, address, () =>
      address === undefined
        ? new Service({
            address: this.get("OPENAI_BASE_URL") ?? OPENAI_ADDRESS,
            credentials: { apiKey: this.get("OPENAI_API_KEY") },
          })
        : new Service({ address }),
    );
  }

  /** A typed address as it may be stored. Undefined for none, and for the environment's own. */
  storedAddress(typed: string | undefined): string | undefined {
    if (!typed) return undefined;
    const url = readAddress(typed);
    if (url.username || url.password || [...url.searchParams.keys()].some((name) => name !== "api-version"))
      throw new UserError(
        "This address would be stored in the workspace, so it may have no password and no query but api-version. Set OPENAI_BASE_URL instead.",
      );
    const base = (address: string): string => address.replace(/\/+$/, "");
    const address = base(url.origin + url.pathname);
    return this.hasEndpoint && address === base(this.service().address) ? undefined : address + url.search;
  }

  /** Where no model is named, the default depends on what the endpoint has. One that does not say has OpenAI's. */
  async findModels(): Promise<void> {
    if (this.listed.length || !this.get("OPENAI_BASE_URL") || this.namedModel || this.chosen().model) return;
    this.listed = await this.service()
      .models()
      .catch(() => []);
  }

  private defaultModel(): string {
    if (!this.hasEndpoint) return DEFAULT_EMBEDDED;
    const [first, ...others] = this.listed;
    if (!first || this.listed.includes(DEFAULT_ENDPOINT_MODEL)) return DEFAULT_ENDPOINT_MODEL;
    if (others.length === 0) return first;
    throw new UserError(
      `${this.service().host} has ${someOf(this.listed, MODELS_NAMED)}. Choose one with --model, or on the Model page.`,
    );
  }

  /** The workspace's endpoint serves the workspace's model, and any other if the environment has no endpoint. */
  private modelFor(named = this.namedModel): ModelChoice {
    const chosen = this.chosen();
    const model = named ?? chosen.model ?? this.defaultModel();
    return { model, endpoint: named && this.hasEndpoint ? undefined : chosen.endpoint };
  }

  /** Completes and checks what a command or a form gave. An empty endpoint beside a model is the environment's. */
  runSettings(given: Record<string, unknown> = {}): RunSettings {
    const values = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined && value !== ""));
    const isWhole = values.model && "endpoint" in given;
    const choice = isWhole ? {} : this.modelFor(values.model ? String(values.model) : undefined);
    const { data: settings, error } = runSettingsSchema.safeParse({ ...choice, ...values });
    if (!settings) throw new UserError(SETTING_RULES[String(error.issues[0]?.path[0])] ?? z.prettifyError(error));
    return { ...settings, model: fullName(settings.model), endpoint: this.storedAddress(settings.endpoint) };
  }

  protected open(name: string, timeout: number, endpoint?: string): Model {
    if (isEmbedded(name))
      return new EmbeddedModel(name, {
        ...this.modelStore,
        threads: Number(this.get("LEXWRIGHT_THREADS")) || undefined,
      });
    if (!endpoint && !this.hasEndpoint)
      throw new UserError(
        `"${name}" is not an embedded model. Set OPENAI_API_KEY or OPENAI_BASE_URL to reach it, or use "embedded" or "none".`,
      );
    return new EndpointModel(name, this.service(endpoint), timeout * 1000);
  }

  models({ model, steps, timeout, endpoint }: RunSettings): Models | undefined {
    if (model === "none") return undefined;
    const named = (written: string): Model => {
      const name = fullName(written);
      const key = isEmbedded(name) ? name : JSON.stringify([name, timeout, endpoint]);
      return remembered(this.opened, key, () => this.open(name, timeout, endpoint));
    };
    return Object.fromEntries(STEPS.map((step) => [step, named(steps[step] ?? model)])) as Models;
  }
}
