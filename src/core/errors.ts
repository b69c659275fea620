export const messageOf = (error: unknown): string => String((error as Error | undefined)?.message ?? error);

/** An authoring mistake. `code` is listed in docs/diagnostics.md, and the message says how to fix it. */
export const mistake = (code: string, message: string): Error => Object.assign(new Error(message), { code });
