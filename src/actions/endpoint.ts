import { mistake } from '../core/errors.js';
import { jsonOf } from './json-attribute.js';

interface EndpointAttributes {
  src?: string;
  method?: string;
  headers?: string | Record<string, string>;
  enctype?: string;
}

/** The request that `src` and its fellow attributes describe. */
export interface Endpoint {
  /** The URL, split so that every second part is the name of a placeholder. */
  template: string[];
  placeholders: string[];
  method: string;
  /** GET and HEAD change nothing, and have no body. */
  isSafe: boolean;
  headers: Headers;
  encoding: 'json' | 'urlencoded' | 'form-data';
}

export const fillTemplate = (template: string[], fill: (name: string) => string): string =>
  template.map((part, index) => (index % 2 ? fill(part) : part)).join('');

function templateOf(src: string, attribute = 'src'): string[] {
  // Link editors encode the braces.
  const template = src.trim().split(/(?:\{|%7B)\s*([\p{L}\p{N}_.[\]-]+)\s*(?:\}|%7D)/iu);
  const [one, other] = ['a', 'b'].map((value) =>
    URL.parse(
      fillTemplate(template, () => value),
      document.baseURI,
    ),
  );
  if (
    src.trim() &&
    /^http/.test(one?.protocol ?? '') &&
    one!.href.split('/')[2] === other?.href.split('/')[2] &&
    !/%7[BD]/i.test(one!.pathname)
  ) {
    return template;
  }
  throw mistake(
    'bad-src',
    `${attribute}="${src}" must be an http(s) URL, with each {placeholder} in its path or query.`,
  );
}

function headersOf(given: EndpointAttributes['headers']): Headers {
  const isLines = typeof given === 'string' && !/^\s*\{/.test(given);
  const init = isLines
    ? given.match(/\S.*/g)?.map((line) => line.split(/\s*:(.*)/, 2))
    : jsonOf('headers', given);
  try {
    return new Headers(init as HeadersInit | undefined);
  } catch {
    throw mistake(
      'bad-headers',
      'headers must be a JSON object, or one "Name: value" on each line, in Latin letters.',
    );
  }
}

/** Throws an authoring mistake for a bad value. */
export function endpointOf({ src, method: givenMethod, headers, enctype }: EndpointAttributes): Endpoint {
  const template = templateOf(src!);
  const method = givenMethod?.trim().toUpperCase() || 'GET';
  if (!/^(GET|HEAD|POST|PUT|PATCH|DELETE)$/.test(method)) {
    throw mistake('bad-method', `method="${givenMethod}" must be GET, HEAD, POST, PUT, PATCH or DELETE.`);
  }
  const encoding = /json|urlencoded|form-data/.exec(enctype?.trim().toLowerCase() || 'json')?.[0] as
    Endpoint['encoding'] | undefined;
  if (!encoding) {
    throw mistake(
      'bad-enctype',
      `enctype="${enctype}" must be application/x-www-form-urlencoded or multipart/form-data.`,
    );
  }
  const placeholders = template.filter((_, index) => index % 2);
  return {
    template,
    placeholders,
    method,
    isSafe: /^[GH]/.test(method),
    headers: headersOf(headers),
    encoding,
  };
}

/** A plain GET of the URL that `template` makes. */
export const pageAt = (template: string[]): Endpoint => ({
  template,
  placeholders: template.filter((_, index) => index % 2),
  method: 'GET',
  isSafe: true,
  headers: new Headers(),
  encoding: 'json',
});

/** The page that `open` names. Throws an authoring mistake for a bad value. */
export const openedBy = (open: string): Endpoint => pageAt(templateOf(open, 'open'));
