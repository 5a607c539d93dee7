import { expect, test } from "vitest";
import { whenLetGo, whenLetGoSync } from "../../storage/files.js";

/** A rename that fails twice. */
function held(code) {
  let tries = 0;
  return () => {
    if (++tries < 3) throw Object.assign(new Error(code), { code });
    return tries;
  };
}

test.each([
  ["with", (work, platform) => whenLetGo(async () => work(), platform)],
  ["without", async (work, platform) => whenLetGoSync(work, platform)],
])("%s promises, only a file that Windows holds is waited for", async (_, attempt) => {
  for (const code of ["EPERM", "EACCES", "EBUSY"]) expect(await attempt(held(code), "win32")).toBe(3);
  await expect(attempt(held("ENOENT"), "win32")).rejects.toThrow("ENOENT");
  await expect(attempt(held("EACCES"), "linux")).rejects.toThrow("EACCES");
});
