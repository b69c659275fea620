import type { Registry } from '../../core/registry/registry.js';
import type { CallRecord } from '../../core/tool.js';
import { boundsOf } from './marker.js';

const CORNERS = ['bottom right', 'top right', 'bottom left', 'top left'];
/** The launcher's distance from the window's edges, as in its style. */
const CORNER_MARGIN = 16;
const BUTTONS = 'button, input[type=submit i], input[type=image i], [role=button]';

function sharedArea(one: DOMRect, other: DOMRect): number {
  const width = Math.min(one.right, other.right) - Math.max(one.left, other.left);
  const height = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
  return Math.max(width, 0) * Math.max(height, 0);
}

const coveredArea = (cover: DOMRect, elements: Element[]): number =>
  elements.reduce((sum, element) => sum + sharedArea(cover, boundsOf(element)), 0);

function boxAt(corner: string, { width, height }: DOMRect): DOMRect {
  const left = corner.includes('left') ? CORNER_MARGIN : innerWidth - CORNER_MARGIN - width;
  const top = corner.includes('top') ? CORNER_MARGIN : innerHeight - CORNER_MARGIN - height;
  return new DOMRect(left, top, width, height);
}

interface Frame {
  findAll(selector: string): Element[];
  /** The docked panel, if it is shown. */
  panel(): Element | null;
  /** What stands in a corner while the panel is closed or folded. */
  badge(): Element | null;
  update(): void;
}

/** Keeps the inspector off what the person must check and press while a call waits for them. */
export class Clearance {
  /** Set from when the panel is found in the way until the wait is over. */
  foldedFor?: CallRecord;
  /** Where the launcher must stand, if its usual place is in the way. */
  corner?: string;
  readonly #registry: Registry;
  readonly #frame: Frame;
  /** Calls during which the person has opened the panel again. */
  readonly #overruled = new WeakSet<CallRecord>();
  #nextLook = 0;

  constructor(registry: Registry, frame: Frame) {
    this.#registry = registry;
    this.#frame = frame;
  }

  /** Looks in every frame for as long as a call waits, since the page may scroll or move. */
  watch(): void {
    this.stop();
    const waiting = [...this.#registry.running.keys()].filter(({ state }) => state === 'waiting');
    const before = [this.foldedFor, this.corner];
    if (this.foldedFor?.state !== 'waiting') this.foldedFor = undefined;
    if (waiting.length) {
      this.#look(waiting);
      this.#nextLook = requestAnimationFrame(() => this.watch());
    } else this.corner = undefined;
    if (this.foldedFor !== before[0] || this.corner !== before[1]) this.#frame.update();
  }

  stop(): void {
    cancelAnimationFrame(this.#nextLook);
  }

  unfold(): void {
    for (const call of this.#registry.running.keys()) this.#overruled.add(call);
    this.foldedFor = undefined;
  }

  #look(waiting: CallRecord[]): void {
    const prompts = this.#frame
      .findAll('webmcp-notice, webmcp-confirm')
      .map((host) => host.shadowRoot?.querySelector('dialog') ?? host);
    const forms = waiting.flatMap(({ toolName }) => this.#registry.tools.get(toolName)?.targets ?? []);
    const panel = this.#frame.panel()?.getBoundingClientRect();
    if (panel && coveredArea(panel, [...prompts, ...forms])) {
      this.foldedFor = waiting.find((call) => !this.#overruled.has(call));
    }
    const badge = this.#frame.badge()?.getBoundingClientRect();
    if (!badge) return;
    const buttons = forms.flatMap((form) => [...Element.prototype.querySelectorAll.call(form, BUTTONS)]);
    const toPress = [...prompts, ...buttons];
    if (!coveredArea(badge, toPress)) return;
    const costOf = (corner: string): number => coveredArea(boxAt(corner, badge), toPress);
    this.corner = CORNERS.toSorted((one, other) => costOf(one) - costOf(other))[0];
  }
}
