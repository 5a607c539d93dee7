import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { delimiter, join } from "node:path";
import { packagePath } from "../../common/paths.js";
import { later } from "./cleanup.js";

export const onPath = (...names: string[]) =>
  names
    .flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((directory) => join(directory, name)))
    .find(existsSync);

/** A file of the shared folder beside the checkout, if it is there. */
export const shared = (name: string) => [packagePath(`../shared/${name}`)].find(existsSync);

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

export function launch(command: string, args: string[], variables = {}) {
  const child = spawn(command, args, { env: { PATH: process.env.PATH, LEXWRIGHT_ENCODER: "none", ...variables } });
  const program = { child, stdout: "", stderr: "", ended: once(child, "close").then(([code]) => code) };
  for (const stream of ["stdout", "stderr"] as const)
    child[stream].on("data", (chunk) => {
      program[stream] += chunk;
    });
  later(() => child.kill("SIGKILL") && program.ended);
  return program;
}

export const start = (args: string[], variables?: object) =>
  launch(process.execPath, [packagePath("bin/lexwright.js"), ...args], variables);

export async function lexwright(args: string[], variables?: object) {
  const program = start(args, variables);
  const code = await program.ended;
  return { code, stdout: program.stdout, stderr: program.stderr, json: () => JSON.parse(program.stdout) };
}
