import { Addresses } from './addresses.js';
import { enterBlock, enterCodePart, gapAround } from './blocks.js';
import { isFurniture } from './furniture.js';
import type { Grid } from './grid.js';
import { enterInline, isLeaf, readLeaf } from './inline.js';
import { say, type MarkdownOptions, type Place, type Reading } from './place.js';
import { enterTablePart } from './table-parts.js';
import { attribute, childrenOf, documentOf, isElement, isText, roleOf, tagOf } from '../dom/tree.js';
import { isFoldedAway, isInvisible, isTextless, keepsLines, Sight } from './visibility.js';
import { Gap, Writer } from './writer.js';

type Step = [Node, Place] | (() => void);

function readText(data: string, place: Place): void {
  const { look, out } = place;
  if (!place.verbatim && !/\S/.test(data)) {
    place.standIn?.push(' ');
    return out.gap(data ? Gap.space : Gap.none);
  }
  if (isInvisible(look)) return;
  if (look.presence === 'unseen' || isTextless(look)) place.standIn?.push(data);
  else if (place.verbatim) place.verbatim.parts.push(data);
  else if (!data.includes('\n') || !keepsLines(look)) say(data, place);
  else {
    data.split('\n').forEach((line, index) => {
      if (index) out.gap(Gap.line);
      say(line, place);
    });
  }
}

/**
 * `aria-hidden` marks icons, copies and slides out of view, unless it is the visible twin of a text for
 * screen readers.
 */
function isDecoration(element: Element, { look }: Place, sight: Sight): boolean {
  if (attribute(element, 'aria-hidden') !== 'true') return false;
  const isTwin = (other: Element | null): boolean =>
    !!other?.firstChild && sight.look(other, look).presence === 'unseen';
  return !isTwin(element.previousElementSibling) && !isTwin(element.nextElementSibling);
}

/** Gives the place of the element's children, or nothing if they are not to be read. */
function enter(element: Element, outer: Place, sight: Sight): Place | undefined {
  const { reading, verbatim } = outer;
  const look = sight.look(element, outer.look);
  if (look.presence === 'absent' || reading.skip?.(element)) return undefined;
  if (
    element !== reading.root &&
    (isDecoration(element, outer, sight) || (reading.withoutFurniture && isFurniture(element)))
  ) {
    return undefined;
  }
  const place = { ...outer, look };
  const [tag, role] = [tagOf(element), roleOf(element)];
  const inner = isLeaf(tag, role) ? undefined : place;
  if (look.presence === 'unseen') return place.standIn && inner;

  const gap = gapAround(element, tag, place, outer.look);
  if (verbatim) {
    enterCodePart(element, tag, gap, place);
    return inner;
  }
  if (gap) {
    outer.out.gap(gap);
    reading.onLeave(() => outer.out.gap(gap));
  }
  if (inner) {
    if (!enterTablePart(element, role || tag, place)) enterBlock(element, tag, role, place);
    enterInline(element, tag, role, place);
  } else if (!isInvisible(look)) readLeaf(element, tag, place);
  return inner;
}

/** Works through its own stack, so that no depth of nesting is too much. */
function drain(stack: Step[], sight: Sight): void {
  for (let step; (step = stack.pop());) {
    if (typeof step === 'function') {
      step();
      continue;
    }
    const [node, place] = step;
    if (isText(node)) {
      readText(node.data, place);
      continue;
    }
    const inner = isElement(node) ? enter(node, place, sight) : place;
    if (!inner) continue;
    const folds = isElement(node) && tagOf(node) === 'details';
    for (const child of childrenOf(node).reverse()) {
      if (!folds || !isFoldedAway(child, node)) stack.push([child, inner]);
    }
  }
}

function walkOnce(
  nodes: Node[],
  options: MarkdownOptions,
  addresses: Addresses,
  sight: Sight,
): { out: Writer; grids: Grid[] } {
  const out = new Writer();
  const grids: Grid[] = [];
  const stack: Step[] = [];
  for (const root of nodes) {
    const look = sight.around(root);
    if (look.presence === 'absent') continue;
    const reading: Reading = { ...options, addresses, root, grids, onLeave: (leave) => stack.push(leave) };
    stack.push([root, { look, out, reading }]);
    drain(stack, sight);
    out.gap(Gap.line);
  }
  return { out, grids };
}

/** Reads nodes of one document. Card numbers are not masked yet. */
export function walk(nodes: Node[], options: MarkdownOptions): { markdown: string; grids: Grid[] } {
  if (!nodes[0]) return { markdown: '', grids: [] };
  const sight = new Sight(nodes[0]);
  const addresses = new Addresses(documentOf(nodes[0]), options.baseUrl);
  const first = walkOnce(nodes, options, addresses, sight);
  const note = addresses.shortenFor(first.out);
  const { out, grids } = note ? walkOnce(nodes, options, addresses, sight) : first;
  return { markdown: note ? `${note}\n\n${out.markdown}` : out.markdown, grids };
}
