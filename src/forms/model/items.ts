import type { JsonSchema } from '../../core/tool.js';
import { parentElementOf, queryAll } from '../../dom/tree.js';
import { ariaName, textOf, tidy } from '../../dom/labels.js';
import { addTo } from '../../dom/page-index.js';
import { enumSchema } from './schema.js';

export { formsDiffer } from './listing.js';

const MAX_LABEL = 80;
const HEADINGS = 'h1,h2,h3,h4,h5,h6';
/** Where a card or a row keeps its name, best first. */
const LABEL_PLACES = [
  `[itemprop=name],${HEADINGS}`,
  ':is([class*=title],[class*=name]):not(input,label),legend',
  'th',
  'a,strong,b',
];

/** Each target's largest ancestor that holds no other target: its card, or its row. */
export function cardsOf(targets: Element[]): Element[] {
  const shared = new Map<Element, boolean>();
  for (const target of targets) {
    for (let node = parentElementOf(target); node && !shared.get(node); node = parentElementOf(node)) {
      shared.set(node, shared.has(node));
    }
  }
  return targets.map((target) => {
    let card = target;
    for (let node = parentElementOf(card); node && !shared.get(node); node = parentElementOf(node)) {
      card = node;
    }
    return card;
  });
}

function labelIn(card: Element, selector: string): string {
  // A title's cell often holds the title's link, and the row's buttons besides.
  for (const place of card.querySelectorAll(selector)) {
    if (textOf(place)) return textOf(place.querySelector(`a:is(${selector})`)) || textOf(place);
  }
  return '';
}

/** In a flat list, a target's name stands among the siblings since the previous target. */
function labelBefore(card: Element, selector: string, cards: Set<Element>): string {
  for (let node = card.previousElementSibling; node && !cards.has(node); node = node.previousElementSibling) {
    const label = node.matches(selector) ? textOf(node) : labelIn(node, selector);
    if (label) return label;
  }
  return '';
}

function firstText(card: Element): string {
  const walker = document.createTreeWalker(card, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const text = tidy(walker.currentNode.textContent);
    if (
      /\p{L}/u.test(text) &&
      !parentElementOf(walker.currentNode)!.closest('label,button,select,script,style')
    ) {
      return text;
    }
  }
  return '';
}

/** A label for each target from the page around it. The same one may come twice. */
function labelsAround(targets: Element[], labelSelector?: string): string[] {
  const cards = cardsOf(targets);
  const allCards = new Set(cards);
  const near = (selector: string) => (card: Element) =>
    labelIn(card, selector) || labelBefore(card, selector, allCards);
  const readers: ((card: Element, index: number) => string)[] = labelSelector
    ? [near(labelSelector)]
    : [
        ...LABEL_PLACES.map(near),
        (_, index) => tidy(targets[index]!.getAttribute('aria-label')),
        firstText,
        (card) =>
          queryAll(card, ':scope>td:not(:has(a,button))')
            .map(textOf)
            .find((text) => /\p{L}/u.test(text)) ?? '',

        (card) => labelIn(card, 'button') || textOf(card),
      ];
  // The reading that tells most targets apart wins, so a badge or a link that every card has does not.
  let best: string[] = [];
  let bestCount = -1;
  for (const read of readers) {
    const labels = cards.map(read);
    const count = new Set(labels.filter(Boolean)).size;
    if (count > bestCount) [best, bestCount] = [labels, count];
    if (count > targets.length / 2 && !labels.includes('')) break;
  }
  return best;
}

/** Buttons and links that differ are told apart by their own words, unless each has a card with a title. */
function labelsByOwnWords(targets: Element[]): string[] | undefined {
  const groups = new Map<string, Element[]>();
  for (const target of targets) {
    const isButton = target.matches(
      'a,button,input,summary,[role=button],[role=link],[role=menuitem],[role=tab]',
    );
    addTo(
      groups,
      isButton
        ? textOf(target) || (target.localName === 'input' && target.getAttribute('value')) || ariaName(target)
        : '',
      target,
    );
  }
  const titles = cardsOf(targets).map((card, index) =>
    card === targets[index] ? '' : labelIn(card, LABEL_PLACES.slice(0, 3).join()),
  );
  if (groups.size < 2 || groups.has('') || new Set(titles.filter(Boolean)).size === targets.length) {
    return undefined;
  }
  const labels = new Map<Element, string>();
  for (const [words, alike] of groups) {
    const around = alike.length > 1 ? labelsAround(alike) : [];
    alike.forEach((target, index) =>
      labels.set(target, around[index] && around[index] !== words ? `${words}: ${around[index]}` : words),
    );
  }
  return targets.map((target) => labels.get(target)!);
}

/** A distinct label for each of several forms or buttons. */
export function itemLabels(targets: Element[], labelSelector?: string): string[] {
  const texts = (!labelSelector && labelsByOwnWords(targets)) || labelsAround(targets, labelSelector);
  const uses = new Map<string, number>();
  return texts.map((text, index) => {
    const label = text.slice(0, MAX_LABEL).toWellFormed() || `Item ${index + 1}`;
    uses.set(label, (uses.get(label) ?? 0) + 1);
    return uses.get(label) === 1 ? label : `${label} (${uses.get(label)})`;
  });
}

/** The parameter that picks one of them. */
export function itemSchema(targets: Element[], labelSelector?: string): JsonSchema {
  const notes = ['Which one to act on'];
  const choices = itemLabels(targets, labelSelector).map((label) => ({ value: label, label }));
  return { ...enumSchema(choices, notes), description: notes.join('. ') };
}
