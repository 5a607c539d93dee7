/** How long a service asks its caller to wait, in seconds or until a date. 0 if it does not say. */
export function retryAfterMs(headers: Headers | undefined): number {
  const value = headers?.get("retry-after") ?? "";
  const ms = Number(headers?.get("retry-after-ms")) || Number(value) * 1000 || Date.parse(value) - Date.now() || 0;
  return Math.max(0, ms);
}
