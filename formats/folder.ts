import { chmodSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { messageOf, UserError } from "../common/errors.js";
import { whenLetGoSync } from "../storage/files.js";

const MAX_NAME_BYTES = 255;
const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d) *(\.|$)/i;
/** What a file system answers to a name that it cannot hold. */
const NAME_ERRORS = ["ENAMETOOLONG", "EINVAL", "EILSEQ"];

export interface Unwritten {
  path: string;
  reason: string;
}

/** Why a file cannot have a name on some system, if it cannot. Linux counts a name's bytes, the others its letters. */
export function nameFault(name: string, platform: string = process.platform): string | undefined {
  const length = platform === "linux" ? Buffer.byteLength(name) : name.length;
  if (length > MAX_NAME_BYTES) return "its name is too long for the file system";
  if (platform !== "win32") return undefined;
  if (WINDOWS_DEVICE.test(name)) return "Windows keeps that name for a device";
  const sign = /[*?"<>|:\\]/.exec(name)?.[0];
  return sign && `Windows allows no ${sign} in a name`;
}

function readIfThere(path: string): Buffer | undefined {
  return !nameFault(basename(path)) && statSync(path, { throwIfNoEntry: false }) ? readFileSync(path) : undefined;
}

/** What a file is to hold, and what it held when that was worked out. Undefined stands for no file. */
export interface FileChange {
  before?: Buffer;
  after?: Buffer;
}

/** Someone may save a file, or export to the folder, while an export is under way. */
function requireUnchanged(target: string, { before }: FileChange): void {
  const now = readIfThere(target);
  if (now && before ? !now.equals(before) : now !== before)
    throw new UserError(`${target} was changed during the export, and is left as it is. Export again.`, 409);
}

/** A file is written in full elsewhere, synced if it replaces one, and then given its name. */
function replace(target: string, change: FileChange, temporary: string, platform?: string): void {
  const { before, after } = change;
  if (after) writeFileSync(temporary, after, { flush: !!before });
  whenLetGoSync(() => {
    requireUnchanged(target, change);
    if (before && after) chmodSync(temporary, statSync(target).mode);
    if (after) renameSync(temporary, target);
    else rmSync(target);
  }, platform);
}

/**
 * Writes files into a folder, each wholly or not at all, and returns those whose names the system cannot hold.
 * The temporary file stays out of words/, where the lab's loader would fail on one that a killed export had left.
 */
export function writeFolder(directory: string, files: Map<string, FileChange>, platform?: string): Unwritten[] {
  const temporary = join(directory, `.lexwright-${process.pid}.tmp`);
  const folders = new Set<string>();
  const write = (path: string, change: FileChange): string | undefined => {
    try {
      if (!folders.has(dirname(path))) mkdirSync(join(directory, dirname(path)), { recursive: true });
      folders.add(dirname(path));
      replace(join(directory, path), change, temporary, platform);
      return undefined;
    } catch (error) {
      rmSync(temporary, { force: true, recursive: true });
      if (error instanceof UserError) throw error;
      if (NAME_ERRORS.includes(Object(error).code)) return "the file system cannot hold its name";
      throw new UserError(
        `${join(directory, path)} could not be written: ${messageOf(error)}. Every file is whole; mend that and export again.`,
      );
    }
  };
  mkdirSync(directory, { recursive: true });
  for (const [path, change] of files) if (change.before) requireUnchanged(join(directory, path), change);
  return [...files].flatMap(([path, change]) => {
    const reason = nameFault(basename(path), platform) ?? write(path, change);
    return reason ? [{ path, reason }] : [];
  });
}
