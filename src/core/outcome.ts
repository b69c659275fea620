export type Status = 'ok' | 'sent' | 'waiting' | 'invalid' | 'rejected' | 'cancelled';

export interface FieldProblem {
  name: string;
  /** What is wrong, and what would be accepted. */
  message: string;
}

/**
 * A tool of the page that a call has led to. One that the page before had too has only `name` and `values`.
 */
export interface PageTool {
  name: string;
  description?: string;
  /** JSON Schema. */
  inputSchema?: object;
  /** What its form holds now, by key. */
  values?: Record<string, unknown>;
  /** Some or all of its schema or its values were left out for their length. */
  truncated?: boolean;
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
  /** The answer was longer than `max-length`, and `data` holds only a part or is absent. */
  truncated?: boolean;
  tools?: PageTool[];
  /** This answer is not final: call the tool of this name. */
  next?: string;
  /** With `next`: the call goes on in this page, and the tab is not moving. */
  pending?: boolean;
  /** The call was refused because the page is being left. The next page may take it. */
  leaving?: boolean;
  /** The tab began to leave, and no new page has come. */
  stayed?: boolean;
}

export const isFailure = (status: Status): boolean => /invalid|rejected|cancelled/.test(status);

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

export const DO_NOT_REPEAT = 'Do not repeat it without checking first.';

/** For a call that has acted, when `reason` keeps us from knowing with what effect. */
export const sent = (reason: string): Outcome => ({
  status: 'sent',
  text: `${reason}\n\nIt may have taken effect. ${DO_NOT_REPEAT}`,
});

export const pageIsLeaving = (): Outcome => ({
  ...cancelled('The tab is moving to another page, so this one takes no more calls. Call again there.'),
  leaving: true,
});
