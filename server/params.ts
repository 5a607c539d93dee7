import type { Request } from "express";

/** Every value of a field, however many times it was sent. */
export const texts = (value: unknown): string[] => [value].flat().filter((item) => typeof item === "string");

export const text = (value: unknown): string => texts(value)[0]?.trim() ?? "";

export const lines = (value: unknown): string[] =>
  text(value)
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter(Boolean);

export const whole = (value: unknown): number | undefined =>
  /^\d{1,15}$/.test(text(value)) ? Number(text(value)) : undefined;

export const oneOf = <T extends string>(value: unknown, choices: readonly T[]): T | undefined =>
  choices.find((choice) => choice === text(value));

export function address(path: string, query: object): string {
  const pairs = Object.entries(query).flatMap(([name, value]) =>
    [value].flat().flatMap((item) => (item === undefined || item === "" ? [] : [[name, String(item)]])),
  );
  return pairs.length ? `${path}?${new URLSearchParams(pairs)}` : path;
}

/** The address that a form asks to return to, with some values changed. It is always one on this server. */
export function returnTo(value: unknown, changes: object = {}): string {
  const url = new URL(/^\/(?![/\\])[^\s]*$/.test(text(value)) ? text(value) : "/", "http://localhost");
  return address(url.pathname.replace(/^\/+/, "/"), { ...Object.fromEntries(url.searchParams), ...changes });
}

export interface Paging {
  offset: number;
  links(more: boolean): { previous?: string; next?: string };
}

export function paging(request: Request, size: number): Paging {
  const page = Math.min(whole(request.query.page) || 1, 1e6);
  const at = (page: number): string =>
    returnTo(request.originalUrl, { page, did: undefined, attached: undefined, ignored: undefined });
  return {
    offset: (page - 1) * size,
    links: (more) => ({ previous: page > 1 ? at(page - 1) : undefined, next: more ? at(page + 1) : undefined }),
  };
}
