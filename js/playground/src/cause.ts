/** What was thrown, in words for the user. */
export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
