import type { Registry } from '../core/registry/registry.js';

/**
 * - `mistake`: markup or a script is wrong, so that a tool is missing or does something else than was meant.
 * - `refused`: a model provider fails the request.
 * - `advice`: it works, but deserves a look.
 * - `strict`: refused only in a provider's strict or typed mode.
 * - `info`: as intended, but possibly unexpected, such as a field that is left out.
 */
export type Severity = 'mistake' | 'refused' | 'advice' | 'strict' | 'info';

/** Something that an author should know, with what to do about it. */
export interface Finding {
  severity: Severity;
  /** A diagnostic's code, or the name of the check. */
  code: string;
  /** The name of the tool that it is about. */
  tool?: string;
  /** The name of the form field that it is about. */
  field?: string;
  problem: string;
  /** Absent if `problem` includes it. */
  fix?: string;
  element?: Element;
}

/** What the checks look at. */
export interface AuditedPage {
  registry: Registry;
  /**
   * By tag, the attributes of each of the library's elements, or undefined if the page has not defined it.
   */
  definitions: Record<string, string[] | undefined>;
  /** The matches in the document and in its open shadow roots. */
  findAll(selector: string): Element[];
}

/** Only these are counted in the inspector, and make the command's check fail. */
export const isFault = ({ severity }: Pick<Finding, 'severity'>): boolean =>
  severity === 'mistake' || severity === 'refused';
