import type { TemplateResult } from 'lit';
import type { AuditedPage } from '../../audit/finding.js';
import type { Registry } from '../../core/registry/registry.js';
import type { Arguments } from '../../core/tool.js';
import type { CallLog } from './call-log.js';
import type { Wanted } from './picker.js';

/** The content of one tab. It keeps its own state, and is drawn again whenever anything changes. */
export interface View {
  readonly label: string;
  /** The number on its tab. */
  count?(): number;
  readonly countsFaults?: boolean;
  /** Called when the page, its tools or its mistakes have changed. */
  forget?(): void;
  render(): TemplateResult;
}

/** What the views share. */
export interface Workbench {
  readonly registry: Registry;
  readonly log: CallLog;
  readonly page: AuditedPage;
  /**
   * Draws again, and then focuses the first match of `focus`. Clicks and keys inside the panel draw again by
   * themselves.
   */
  update(focus?: string): void;
  /** Draws again, and scrolls the panel to the first match. */
  reveal(selector: string): void;
  /** Tells a screen reader. */
  announce(text: string): void;
  /** Outlines these elements on the page and scrolls to the first. */
  mark(elements: Element[], label: string): void;
  /** Has the person choose an element of the page. Gives nothing if they give up. */
  pick(wanted: Wanted, question: string): Promise<Element | undefined>;
  /** Goes to a tool, with these arguments or this mock typed in. */
  openTool(name: string, preset: Preset): void;
}

export type Preset = { input: Arguments; notice?: string } | { mock: unknown };
