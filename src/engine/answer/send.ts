import sniffEncoding from 'html-encoding-sniffer';
import { messageOf } from '../../core/errors.js';
import { MAX_BYTES } from '../../core/limits.js';
import type { CallContext } from '../../core/tool.js';
import { parseHtml } from '../../dom/parse-html.js';
import type { ReadOptions } from '../subject.js';
import { readFetchedPage } from './read-page.js';
import { OWN_REQUEST } from '../observe/traffic.js';
import { judge, type Evidence, type Verdict } from './verdict.js';

/** An answer that we read ourselves. */
export interface Received extends Verdict {
  page?: Document;
  download?: File;
  redirected?: boolean;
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

function readJson(text: string): Content {
  try {
    const json: unknown = JSON.parse(text);
    // Parsing rounds long numbers, so the text stays as it came if it has any.
    return { text: /\d{16}/.test(text) ? text : JSON.stringify(json), json, data: json };
  } catch {
    return { text };
  }
}

function readContent(
  response: Response,
  bytes: Uint8Array<ArrayBuffer>,
  isGet: boolean,
  options: ReadOptions,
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
  if (/json/.test(type) || (isHtml && /^\s*[{[]/.test(text) && readJson(text).json)) return readJson(text);
  if (!isHtml) return { text };
  const page = parseHtml(text);
  return { ...readFetchedPage(page, response.url || location.href, isGet, options), page };
}

/** Reads an answer without running its scripts or loading its resources. */
export async function receive(response: Response, method: string, options: ReadOptions): Promise<Received> {
  if (response.type === 'opaque') {
    return judge(
      { text: 'The site redirected to another site, whose page cannot be read from here.' },
      options.maxLength,
    );
  }
  const { status: httpStatus } = response;
  const facts = { method, httpStatus, url: response.url || undefined, redirected: response.redirected };
  try {
    const content = {
      ...facts,
      ...readContent(response, new Uint8Array(await readWithinLimit(response)), method === 'GET', options),
    };
    return {
      ...judge(content, options.maxLength),
      page: content.page,
      download: content.download,
      redirected: content.redirected,
    };
  } catch (error) {
    const verdict = judge({
      text: `The answer could not be read: ${messageOf(error)}.`,
      httpStatus: httpStatus >= 400 ? httpStatus : undefined,
    });
    Object.assign(verdict.outcome, { httpStatus, url: facts.url });
    return verdict;
  }
}

/** Sends a request once, whatever happens, and reads the answer. `method` is that of the request which led to this one, if any. */
export async function send(
  request: Request,
  context: CallContext,
  options: ReadOptions,
  method = request.method,
): Promise<Received> {
  context.markSent();
  let response: Response;
  try {
    // A request that changes data is left to finish: cutting it off would not take it back.
    response = await fetch(
      Object.assign(request, { [OWN_REQUEST]: true }),
      request.method === 'GET'
        ? { signal: context.signal, referrerPolicy: request.referrerPolicy }
        : undefined,
    );
  } catch (error) {
    return judge({
      text: `No answer came (${messageOf(error)}). The request may or may not have reached the server.`,
    });
  }
  return receive(response, method, options);
}
