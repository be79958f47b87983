/** Bad usage or input. The message names the cause and, where there is one, the file, the line and the fix. */
export class InputError extends Error {}

/** The work could not be finished, for a reason that the message gives in plain words. */
export class OperationError extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
