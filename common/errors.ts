/** A failure that the user can mend. Its message gives the cause and the remedy, and is shown as it is. */
export class UserError extends Error {
  constructor(
    message: string,
    /** The HTTP status that fits. */
    readonly status: number = 422,
  ) {
    super(message);
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
