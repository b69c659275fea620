import sniffEncoding from 'html-encoding-sniffer';
import { messageOf } from '../../core/errors.js';
import { MAX_BYTES } from '../../core/limits.js';
import { DO_NOT_REPEAT } from '../../core/outcome.js';
import { parseHtml } from '../../dom/parse-html.js';
import { OWN_REQUEST } from '../observe/page-requests.js';
import type { Subject } from '../subject.js';
import { jsonVerdictOf } from './json-verdict.js';
import { findMarks } from './marks.js';
import type { PageBefore } from './page-before.js';
import { knownLines, refreshOf } from './page-text.js';
import { judge, type Evidence, type Verdict } from './verdict.js';
import { readWholePage } from './whole-page.js';

/** The verdict on an answer that the library has read itself. */
export interface Received extends Verdict {
  page?: Document;
}

/** What is known of a request before its answer is read. */
export interface Sending {
  subject: Subject;
  method: string;
  /** The page on show, if the answer turns out to be a page to compare with it. */
  before(): PageBefore;
}

type Content = Evidence & Pick<Received, 'page' | 'download'>;

function readWithinLimit(response: Response): Promise<ArrayBuffer> {
  const tooLarge = new Error(`it is over the limit of ${MAX_BYTES / 1e6} MB`);
  let size = 0;
  if (Number(response.headers.get('content-length')) > MAX_BYTES) {
    return response.body!.cancel().then(() => Promise.reject(tooLarge));
  }
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      if ((size += chunk.length) > MAX_BYTES) throw tooLarge;
      controller.enqueue(chunk);
    },
  });
  return new Response(response.body?.pipeThrough(counter))
    .arrayBuffer()
    .catch((error: unknown) => Promise.reject(size > MAX_BYTES ? tooLarge : error));
}

function fileNameOf({ headers, url }: Response): string {
  const disposition = headers.get('content-disposition') ?? '';
  const encoded = /filename\*=utf-8''([^;]+)/i.exec(disposition)?.[1];
  const plain = /filename="?([^";]+)/i.exec(disposition)?.[1];
  return (
    (encoded && new URLSearchParams(`name=${encoded.replaceAll('+', '%2B')}`).get('name')) ||
    plain ||
    URL.parse(url)?.pathname.split('/').pop() ||
    'download'
  );
}

function base64Of(bytes: Uint8Array): string {
  let binary = '';
  for (let start = 0; start < bytes.length; start += 0x8000) {
    binary += String.fromCharCode(...bytes.subarray(start, start + 0x8000));
  }
  return btoa(binary);
}

function readJson(text: string, isLookup: boolean): Content {
  try {
    const data: unknown = JSON.parse(text);
    // Parsing rounds long numbers, so the text stays as it came if it has any.
    return {
      text: /\d{16}/.test(text) ? text : JSON.stringify(data),
      json: jsonVerdictOf(data, isLookup),
      data,
    };
  } catch {
    return { text };
  }
}

function readHtml(
  html: string,
  response: Response,
  isLookup: boolean,
  { subject, before }: Sending,
): Content {
  const page = parseHtml(html);
  const refresh = refreshOf(page, response.url || location.href);
  const answer = {
    page,
    roots: [page],
    url: refresh?.url ?? (response.url || location.href),
    marks: findMarks([page], subject.error),
    before: before(),
    lines: isLookup ? undefined : knownLines(),
    isLookup,
    redirected: response.redirected || refresh !== undefined,
    baseUrl: URL.parse(
      page.querySelector('base[href]')?.getAttribute('href') ?? '',
      response.url || location.href,
    )?.href,
  };
  return { ...readWholePage(answer, subject), page };
}

function readContent(
  response: Response,
  bytes: Uint8Array<ArrayBuffer>,
  isLookup: boolean,
  sending: Sending,
): Content {
  const contentType = response.headers.get('content-type') ?? 'text/html';
  const type = contentType.split(';')[0]!.trim().toLowerCase();
  const isHtml = /html/.test(type);
  const isText = /^text\/|json|xml|javascript/.test(type) && !type.includes('officedocument');
  const transportLayerEncodingLabel = /charset="?([^";\s]+)/i.exec(contentType)?.[1];
  const decode = (): string =>
    new TextDecoder(
      sniffEncoding(bytes, {
        transportLayerEncodingLabel,
        defaultEncoding: isHtml ? document.characterSet : 'UTF-8',
      }),
    ).decode(bytes);

  if (!bytes.length) return { text: '' };
  const isImage = /^image\/(png|jpeg|gif|webp)$/.test(type);
  if (/^\s*attachment/i.test(response.headers.get('content-disposition') ?? '') || !isText) {
    const download = new File([bytes], fileNameOf(response), { type });
    const summary = `The site answered with the file "${download.name}" (${type}, ${bytes.length} bytes).`;
    const data = isImage ? { type: 'image', mimeType: type, data: base64Of(bytes) } : undefined;
    return { text: isText ? `${summary}\n\n${decode()}` : summary, data, download, confirmed: true };
  }
  const text = decode();
  // PHP labels everything as HTML unless told otherwise.
  const json = /json/.test(type) || (isHtml && /^\s*[{[]/.test(text)) ? readJson(text, isLookup) : { text };
  return isHtml && !json.json ? readHtml(text, response, isLookup, sending) : json;
}

/** Reads an answer without running its scripts or loading its resources. */
export async function receive(response: Response, sending: Sending): Promise<Received> {
  if (response.type === 'opaque') {
    return judge({ text: 'The site redirected to another site, whose page cannot be read from here.' });
  }
  const isLookup = /^(GET|HEAD)$/.test(sending.method) && !sending.subject.consequential;
  const facts = { httpStatus: response.status, url: response.url || undefined };
  try {
    const bytes = new Uint8Array(await readWithinLimit(response));
    const { page, download, ...content } = readContent(response, bytes, isLookup, sending);
    const evidence = {
      ...facts,
      wasAnswered: response.ok,
      isLookup,
      redirected: response.redirected,
      ...content,
    };
    const verdict = judge(evidence);
    // Opening the link repeats the last request, which must be a GET that is safe to repeat.
    const isReachable = page && (evidence.redirected || isLookup) && verdict.status !== 'rejected';
    return { ...verdict, page, download, link: isReachable ? verdict.url : undefined };
  } catch (error) {
    return {
      ...judge({ ...facts, text: `The answer could not be read: ${messageOf(error)}.` }),
      isDoubted: true,
    };
  }
}

/** Sends a request once, whatever happens, and reads the answer. */
export async function send(request: Request, sending: Sending, signal: AbortSignal): Promise<Received> {
  // A request that changes data is left to finish: cutting it off would not take it back.
  const init = request.method === 'GET' ? { signal, referrerPolicy: request.referrerPolicy } : undefined;
  let response: Response;
  try {
    response = await fetch(Object.assign(request, { [OWN_REQUEST]: true }), init);
  } catch (error) {
    const advice = `The request may or may not have reached the server. ${DO_NOT_REPEAT}`;
    return { status: 'sent', text: `No answer came (${messageOf(error)}).`, advice, isDoubted: true };
  }
  return receive(response, sending);
}
