export interface Proxies {
  httpProxy?: string;
  httpsProxy?: string;
  noProxy: string;
}

/** Sends every `fetch` of this process through the proxies, which Node 20 does not do by itself. */
export async function useProxies(proxies: Proxies): Promise<void> {
  const { EnvHttpProxyAgent, setGlobalDispatcher } = await import("undici");
  setGlobalDispatcher(new EnvHttpProxyAgent(proxies));
}
