import { accessSync, constants, existsSync, statfsSync } from "node:fs";
import { dirname } from "node:path";
import { UserError } from "../common/errors.js";

/** A store cannot be read or written just now, whatever was asked of it. */
export class StorageError extends UserError {
  constructor(
    message: string,
    /** SQLite's or the system's name for the failure. */
    readonly code: string,
  ) {
    super(message, 503);
  }
}

export const codeOf = (error: unknown): string =>
  error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : "";

export const isBusy = (error: unknown): boolean => /^(SQLITE_BUSY|ELOCKED)/.test(codeOf(error));

const DISK_FAILURE = /^(SQLITE_(FULL|READONLY|CANTOPEN|IOERR)|ENOSPC|EDQUOT|EROFS|EACCES|EPERM|EIO)/;
export const isDiskFailure = (error: unknown): error is StorageError =>
  error instanceof StorageError && DISK_FAILURE.test(error.code);

const NEARLY_NO_BYTES = 2 ** 20;

/** The system's reason for refusing a write, or "" if it would allow one. */
function refusalAt(path: string): string {
  try {
    accessSync(path, constants.W_OK);
    return "";
  } catch (error) {
    return codeOf(error);
  }
}

function isFull(folder: string): boolean {
  const { bavail, bsize } = statfsSync(folder);
  return bavail * bsize < NEARLY_NO_BYTES;
}

/** SQLite has one message for many causes, so the folder itself is examined. */
function diskCause(path: string, code: string, message: string): string {
  const folder = dirname(path);
  const refusal = refusalAt(folder) || (existsSync(path) ? refusalAt(path) : "");
  if (refusal === "ENOENT") return "the folder is gone. Bring it back, or choose another workspace.";
  if (refusal === "EROFS") return "its disk is read-only. Copy the folder to a disk that can be written to.";
  if (refusal) return "this user may not write there. Check the permissions of the folder and its files.";
  if (/FULL|ENOSPC|EDQUOT/.test(code) || isFull(folder)) return "its disk is full. Free some space, and try again.";
  return `${message}. Check the disk, and any quota on it.`;
}

/** A failure of the disk or of a lock, in words that name the folder and the cause. Other errors stay as they are. */
export function explained(error: unknown, path: string): unknown {
  if (error instanceof UserError || !(error instanceof Error)) return error;
  const code = codeOf(error);
  if (isBusy(error))
    return new StorageError(`Another program, such as an import, is writing to ${path}. Try again when it ends.`, code);
  if (/^SQLITE_(NOTADB|CORRUPT)/.test(code))
    return new StorageError(`${path} is damaged, or is not a Lexwright database. Restore it from a backup.`, code);
  if (!DISK_FAILURE.test(code)) return error;
  return new StorageError(`Cannot write to ${dirname(path)}: ${diskCause(path, code, error.message)}`, code);
}
