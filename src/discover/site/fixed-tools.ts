import type { JsonSchema, Tool, ToolDescriptor } from '../../core/tool.js';
import { openPage } from './open-page.js';
import { pressButton } from './press-button.js';
import { performAs, type SiteCall } from './site-action.js';
import type { SiteSpec } from './site-spec.js';

const taking = (properties: Record<string, JsonSchema>, ...required: string[]): JsonSchema => ({
  type: 'object',
  properties,
  ...(required.length && { required }),
});

const FIXED: (ToolDescriptor & { run(call: SiteCall): unknown })[] = [
  {
    name: 'read_page',
    description:
      'Reads the main content of the page that the tab is on, with its [links](/path) and [buttons], and lists the tools for its forms. To see the site\'s menus, find "navigation".',
    inputSchema: taking({
      find: { type: 'string', description: 'Gives only the passages that have all of these words' },
      offset: { type: 'integer', minimum: 0, description: 'Where to go on, if the last answer was cut' },
    }),
    annotations: { readOnlyHint: true },
    run: (call) => performAs(call, { kind: 'page', description: '', asks: false }, call.input),
  },
  {
    name: 'open_page',
    description: 'Takes the tab to another page of this site, and answers as read_page would there.',
    inputSchema: taking(
      { url: { type: 'string', minLength: 1, description: 'A path or link of this site' } },
      'url',
    ),
    run: openPage,
  },
  {
    name: 'press_button',
    description:
      "Presses a button that is not a form's, also one in a closed menu, and says what changed. The person may be asked first.",
    inputSchema: taking(
      { label: { type: 'string', minLength: 1, description: 'The words on the button' } },
      'label',
    ),
    run: pressButton,
  },
];

/** No form's tool takes these, nor the names of the tools that the library adds during a call. */
export const FIXED_NAMES = [...FIXED.map(({ name }) => name), 'last_outcome', 'read_more'];

/**
 * The three tools that every page has.
 * They are the same everywhere, so a host never has to register them anew.
 */
export const fixedTools = (site: () => SiteSpec): Tool[] =>
  FIXED.map(({ run, annotations, ...descriptor }) => ({
    source: 'element',
    isFixed: true,
    isDiscovered: true,
    element: site().element,
    descriptor: { ...descriptor, annotations: { ...annotations, untrustedContentHint: true } },
    run: (input, context) => run({ site: site(), name: descriptor.name, input, context }),
  }));
