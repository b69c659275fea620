export type Status = 'ok' | 'sent' | 'invalid' | 'rejected' | 'cancelled';

export interface FieldProblem {
  name: string;
  /** What is wrong, and what would be accepted. */
  message: string;
}

/** The answer of every tool made from markup. */
export interface Outcome {
  status: Status;
  text: string;
  url?: string;
  httpStatus?: number;
  fields?: FieldProblem[];
  /** A JSON answer, JSON-LD, table rows, or an image as `{type: 'image', mimeType, data}`. */
  data?: unknown;
}

export const isFailure = (status: Status): boolean => status !== 'ok' && status !== 'sent';

export function invalid(fields: FieldProblem[]): Outcome {
  const lines = fields.map(({ name, message }) => `- ${name}: ${message}`);
  return {
    status: 'invalid',
    text: ['Nothing was sent. Correct this and call again:', ...lines].join('\n'),
    fields,
  };
}

export const cancelled = (reason: string): Outcome => ({
  status: 'cancelled',
  text: `${reason} Nothing was sent.`,
});

/** `shown` is what the site showed, or why that cannot be read. */
export const sent = (shown: string): Outcome => ({
  status: 'sent',
  text: `${shown}\n\nIt went out once, and the site gave no clear verdict. Do not repeat it without checking first.`.trim(),
});
