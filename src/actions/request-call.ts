import type { FieldProblem } from '../core/outcome.js';
import type { Arguments, Checked } from '../core/tool.js';
import type { Verdict } from '../engine/answer/verdict.js';
import type { Interaction } from '../engine/interaction.js';
import type { Action } from './spec.js';
import { checkArguments } from './check-arguments.js';
import { csrfHeaders } from './csrf.js';
import { fillTemplate, type Endpoint } from './endpoint.js';

const textOf = (value: unknown): string =>
  (typeof value === 'object' ? JSON.stringify(value) : String(value)).toWellFormed();

/** A list in a placeholder is joined with commas. */
const placeholderText = (value: unknown): string => [value ?? ''].flat().map(textOf).join();

/** A list repeats its name, as a form's does. */
const pairsOf = (values: [string, unknown][]): [string, string][] =>
  values.flatMap(([name, value]) =>
    [value]
      .flat()
      .flatMap((member): [string, string][] =>
        member === null || member === undefined ? [] : [[name, textOf(member)]],
      ),
  );

/** The arguments under the names that the server knows. */
const byName = ({ names }: Action, input: Arguments): Map<string, unknown> =>
  new Map(Object.entries(input).map(([key, value]) => [names.get(key) ?? key, value]));

/** Some servers decode a path, even twice, before they resolve it. So encoding the slashes is not enough. */
const leavesItsPlace = (segment: string): boolean =>
  /^$|(^|[/\\])\.\.?([/\\;]|$)/.test(
    segment.replace(/%(25)*(2e|2f|5c|3b)/gi, (_, __, code: string) => decodeURIComponent(`%${code}`)),
  );

/** The placeholders whose values would take the request out of its place in the path. */
function strayPlaceholders({ template }: Endpoint, values: Map<string, unknown>): string[] {
  const path = fillTemplate(template, (name) => `\0${name}\0`).split(/[?#]/)[0]!;
  return path.split(/[/\\]/).flatMap((segment) => {
    const parts = segment.split('\0');
    const names = parts.filter((_, index) => index % 2);
    const texts = [
      fillTemplate(parts, (name) => placeholderText(values.get(name))),
      ...names.map((name) => placeholderText(values.get(name))),
    ];
    return texts.some(leavesItsPlace) ? names : [];
  });
}

export async function check(action: Action, given: Arguments): Promise<Checked<Arguments>> {
  const checked = await checkArguments(action, given);
  if ('problems' in checked) return checked;
  const keys = new Map([...action.names].map(([key, name]) => [name, key]));
  const problems = strayPlaceholders(action.endpoint!, byName(action, checked.value)).map(
    (name): FieldProblem => ({
      name: keys.get(name)!,
      message: 'is one part of a path, so it cannot be empty or hold "." or ".." as a step',
    }),
  );
  return problems.length ? { problems } : checked;
}

function bodyOf(
  { encoding, method }: Endpoint,
  rest: [string, unknown][],
  headers: Headers,
): BodyInit | undefined {
  if (method === 'DELETE' && !rest.length) return undefined;
  if (encoding === 'urlencoded') return new URLSearchParams(pairsOf(rest));
  if (encoding === 'json') {
    if (!headers.has('content-type')) headers.set('content-type', 'application/json');
    return JSON.stringify(Object.fromEntries(rest));
  }
  // Only the browser knows the boundary.
  headers.delete('content-type');
  const form = new FormData();
  for (const [name, value] of pairsOf(rest)) form.append(name, value);
  return form;
}

/** The arguments that fill no placeholder. */
const restOf = (action: Action, input: Arguments): [string, unknown][] =>
  [...byName(action, input)].filter(([name]) => !action.endpoint!.placeholders.includes(name));

/** The URL with its placeholders filled. A request without a body has the other arguments in its query. */
export function urlFor(action: Action, input: Arguments): URL {
  const { template, isSafe } = action.endpoint!;
  const values = byName(action, input);
  const url = new URL(
    fillTemplate(template, (name) => encodeURIComponent(placeholderText(values.get(name)))),
    document.baseURI,
  );
  const rest = restOf(action, input);
  // An open schema must not let a caller override what the author fixed in the query.
  const isAllowed = ([name]: [string, unknown]): boolean =>
    Object.hasOwn(action.inputSchema.properties!, name) || !url.searchParams.has(name);
  if (isSafe && rest.length) {
    url.search = [url.search.slice(1), String(new URLSearchParams(pairsOf(rest.filter(isAllowed))))]
      .filter(Boolean)
      .join('&');
  }

  return url;
}

function requestFor(action: Action, input: Arguments): Request {
  const endpoint = action.endpoint!;
  const { method, isSafe } = endpoint;
  const url = urlFor(action, input);
  const headers = new Headers(endpoint.headers);
  const isOwn = url.origin === location.origin;
  if (isOwn && !isSafe) {
    for (const [name, token] of csrfHeaders()) if (!headers.has(name)) headers.set(name, token);
  }
  // Headers follow a redirect, even to another site, unless the mode forbids going there.
  const mode = isOwn && [...headers].length ? 'same-origin' : 'cors';
  // Rails takes a list with */* for a browser's, and answers it with HTML.
  const wantsHtml = action.result ?? action.error;
  if (!headers.has('accept')) {
    headers.set('accept', wantsHtml ? 'text/html, */*;q=0.8' : 'application/json');
  }
  const body = isSafe ? undefined : bodyOf(endpoint, restOf(action, input), headers);
  return new Request(url, { method, headers, body, mode });
}

export const run = (action: Action, input: Arguments, interaction: Interaction): Promise<Verdict> =>
  interaction.request(requestFor(action, input));
