export type Hue = 'red' | 'amber' | 'green';

/** The angles at which each hue lies, as `hsl()` and `oklch()` count them. */
const ANGLES: Record<'hsl' | 'oklch', [Hue, from: number, to: number][]> = {
  hsl: [
    ['red', -18, 16],
    ['amber', 22, 56],
    ['green', 80, 165],
  ],
  oklch: [
    ['red', 5, 40],
    ['amber', 45, 105],
    ['green', 125, 175],
  ],
};

const hueAt = (angle: number, space: keyof typeof ANGLES): Hue | undefined =>
  ANGLES[space].find(([, from, to]) => (angle - from + 360) % 360 <= to - from)?.[0];

function hueOfRgb(red: number, green: number, blue: number): Hue | undefined {
  const [high, low] = [Math.max(red, green, blue), Math.min(red, green, blue)];
  const chroma = high - low;
  const saturation = chroma / (255 - Math.abs(high + low - 255));
  if (chroma < 10 || saturation < 0.35) return undefined;
  const angle = Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue);
  return hueAt((angle * 180) / Math.PI, 'hsl');
}

function parseHue(colour: string): Hue | undefined {
  const [first = 0, second = 0, third = 0, alpha = 1] = colour.match(/[\d.]+/g)?.map(Number) ?? [];
  if (alpha < 0.05) return undefined;
  if (colour.startsWith('oklch')) return second > 0.01 ? hueAt(third, 'oklch') : undefined;
  if (colour.startsWith('color(srgb')) return hueOfRgb(first * 255, second * 255, third * 255);
  return colour.startsWith('rgb') ? hueOfRgb(first, second, third) : undefined;
}

/** A page has many elements and few colours. */
const hues = new Map<string, Hue | undefined>();
const MAX_HUES = 1000;

/** The signal colour that a computed colour is a shade of, pale or dark. */
export function hueOf(colour: string): Hue | undefined {
  if (hues.size > MAX_HUES) hues.clear();
  if (!hues.has(colour)) hues.set(colour, parseHue(colour));
  return hues.get(colour);
}

/** A fetched page has no computed styles, so there only what its markup says counts. */
function hueInMarkup(element: Element): Hue | undefined {
  const inline = /(?:^|;)\s*color:\s*([^;]+)/i.exec(element.getAttribute('style') ?? '')?.[1];
  const colour = (inline ?? element.getAttribute('color') ?? '').trim().toLowerCase();
  if (/^(dark)?red$|^crimson$|^#[b-f][0-3]{2}$|^#[b-f].([0-3].){2}$/.test(colour)) return 'red';
  return /(^|\s)(has-)?text-(danger|red|error|destructive)\b/.test(element.getAttribute('class') ?? '')
    ? 'red'
    : undefined;
}

/** The signal colour of an element's own text or background. */
export function textHueOf(element: Element): Hue | undefined {
  const marked = hueInMarkup(element);
  if (marked || !element.ownerDocument.defaultView) return marked;
  const { color, backgroundColor } = getComputedStyle(element);
  return hueOf(color) ?? hueOf(backgroundColor);
}

/** The signal colour that an element is filled with. */
export const fillHueOf = (element: Element): Hue | undefined =>
  element.ownerDocument.defaultView ? hueOf(getComputedStyle(element).backgroundColor) : undefined;

/** The signal colour of a message's box: its text, its edge or an icon in it. */
export function boxHueOf(message: Element): Hue | undefined {
  if (!message.ownerDocument.defaultView) return hueInMarkup(message);
  // A toast often has its icon beside the element that holds the words.
  let box = message;
  const wordsIn = (element: Element | null): string | undefined =>
    element?.textContent.replace(/[×✕]/g, '').trim();
  for (let steps = 0; steps < 3 && wordsIn(box.parentElement) === wordsIn(message); steps++) {
    if (box.parentElement!.matches('body,main,form,:has(input)')) break;
    box = box.parentElement!;
  }
  // Highlighted code has every colour, and a part that is folded away shows none.
  const inside = [...box.querySelectorAll(':not(a,button,code,pre,:is(a,button,code,pre) *)')].slice(0, 30);
  const parts = [message, box, ...inside.filter((part) => part.checkVisibility())];
  const found = parts.map((element) => {
    const style = getComputedStyle(element);
    const edge = parseFloat(style.borderInlineStartWidth) ? style.borderInlineStartColor : '';
    const paints = element instanceof SVGElement ? [style.fill, style.stroke] : [edge];
    return textHueOf(element) ?? paints.map(hueOf).find(Boolean);
  });
  return found.includes('red') ? 'red' : found.find(Boolean);
}
