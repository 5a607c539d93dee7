import { chmodSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { messageOf, UserError } from "../common/errors.js";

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

export function readIfThere(path: string): Buffer | undefined {
  return !nameFault(basename(path)) && statSync(path, { throwIfNoEntry: false }) ? readFileSync(path) : undefined;
}

/** A file is written in full elsewhere, synced if it replaces one, and then given its name. */
function replace(target: string, bytes: Buffer, temporary: string): void {
  const old = statSync(target, { throwIfNoEntry: false });
  if (old?.size === bytes.length && readFileSync(target).equals(bytes)) return;
  writeFileSync(temporary, bytes, { flush: !!old });
  if (old) chmodSync(temporary, old.mode);
  renameSync(temporary, target);
}

/**
 * Writes files into a folder, each wholly or not at all, and returns those whose names the system cannot hold.
 * The temporary file stays out of words/, where the lab's loader would fail on one that a killed export had left.
 */
export function writeFolder(directory: string, files: Map<string, Buffer>, platform?: string): Unwritten[] {
  const temporary = join(directory, `.lexwright-${process.pid}.tmp`);
  const folders = new Set<string>();
  const write = (path: string, bytes: Buffer): string | undefined => {
    try {
      if (!folders.has(dirname(path))) mkdirSync(join(directory, dirname(path)), { recursive: true });
      folders.add(dirname(path));
      replace(join(directory, path), bytes, temporary);
      return undefined;
    } catch (error) {
      rmSync(temporary, { force: true, recursive: true });
      if (NAME_ERRORS.includes(Object(error).code)) return "the file system cannot hold its name";
      throw new UserError(
        `${join(directory, path)} could not be written: ${messageOf(error)}. Every file is whole; mend that and export again.`,
      );
    }
  };
  mkdirSync(directory, { recursive: true });
  return [...files].flatMap(([path, bytes]) => {
    const reason = nameFault(basename(path), platform) ?? write(path, bytes);
    return reason ? [{ path, reason }] : [];
  });
}
