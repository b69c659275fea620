type Entries = [name: string, value: string | File][];

export interface EncodedBody {
  body: BodyInit;
  /** Absent when `fetch` writes it, with the boundary. */
  type?: string;
}

/** Text as one character per byte. */
type Encoder = (text: string) => string;

const NON_ASCII = /[^\0-\x7f]/u;
const withCrLf = (text: string): string => text.replace(/\r\n?|\n/g, '\r\n');
const percentEscape = (byte: string): string =>
  `%${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`;
const toBytes = (binary: string): Uint8Array<ArrayBuffer> =>
  Uint8Array.from(binary, (byte) => byte.charCodeAt(0));

/** The encoding that the browser would pick, in lower case. */
export function encodingOf(form: HTMLFormElement): string {
  const accepted = form.getAttribute('accept-charset')?.match(/[^\s,]+/g) ?? [];
  for (const label of [...accepted, document.characterSet]) {
    try {
      return new TextDecoder(label).encoding.replace(/^utf-16.*/, 'utf-8');
    } catch {
      // An unknown label is passed over.
    }
  }
  return 'utf-8';
}

/** Scripts get no encoder for legacy encodings, but a link's query is written in the document's. */
const inDocumentEncoding: Encoder = (text) => {
  const link = document.createElement('a');
  link.href = `http://localhost/?${text.replace(/[\0-\x7f]/g, percentEscape)}`;
  return link.search.slice(1).replace(/%(\w\w)/g, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
};

function singleByteEncoder(encoding: string): Encoder {
  const alphabet = new TextDecoder(encoding).decode(Uint8Array.from({ length: 256 }, (_, byte) => byte));
  return (text) =>
    text.replace(new RegExp(NON_ASCII, 'gu'), (character) => {
      const byte = character === '\ufffd' ? -1 : alphabet.indexOf(character);
      return byte < 0 ? `&#${character.codePointAt(0)};` : String.fromCharCode(byte);
    });
}

function legacyEncoder(encoding: string): Encoder | undefined {
  if (!/gb|big5|euc|jis|2022/.test(encoding)) return singleByteEncoder(encoding);
  // ISO-2022-JP writes "%" inside its characters, which a query cannot tell from an escape.
  return encoding === document.characterSet.toLowerCase() && !encoding.includes('2022')
    ? inDocumentEncoding
    : undefined;
}

function legacyMultipart(entries: Entries, encode: Encoder): EncodedBody {
  const boundary = `----FormBoundary${crypto.getRandomValues(new Uint32Array(3)).join('')}`;
  const quoted = (text: string): string => `"${encode(text).replace(/["\r\n]/g, percentEscape)}"`;
  const parts = entries.flatMap(([name, value]) => {
    const head = `--${boundary}\r\nContent-Disposition: form-data; name=${quoted(name)}`;
    if (typeof value === 'string') return toBytes(`${head}\r\n\r\n${encode(value)}\r\n`);
    return [
      toBytes(
        `${head}; filename=${quoted(value.name)}\r\nContent-Type: ${value.type || 'application/octet-stream'}\r\n\r\n`,
      ),
      value,
      '\r\n',
    ];
  });
  return {
    body: new Blob([...parts, `--${boundary}--\r\n`]),
    type: `multipart/form-data; boundary=${boundary}`,
  };
}

/** A form's data as the browser would write it, or nothing if only the browser can. */
export function encodeForm(data: FormData, enctype: string, encoding: string): EncodedBody | undefined {
  const entries: Entries = [...data].map(([name, value]) => [
    withCrLf(name),
    typeof value === 'string' ? withCrLf(value) : value,
  ]);
  const pairs = entries.map(([name, value]) => [
    name,
    typeof value === 'string' ? value : withCrLf(value.name),
  ]);
  const isLegacy = encoding !== 'utf-8' && pairs.flat().some((text) => NON_ASCII.test(text));
  const encode = isLegacy ? legacyEncoder(encoding) : undefined;
  if (isLegacy && !encode) return undefined;

  if (enctype === 'multipart/form-data') return encode ? legacyMultipart(entries, encode) : { body: data };
  if (enctype === 'text/plain') {
    const text = pairs.map((pair) => `${pair.join('=')}\r\n`).join('');
    return { body: encode ? toBytes(encode(text)) : text, type: enctype };
  }
  const escape = (text: string): string =>
    encode!(text)
      .replace(/[^\w*. -]/g, percentEscape)
      .replaceAll(' ', '+');
  return {
    body: encode
      ? pairs.map((pair) => pair.map(escape).join('=')).join('&')
      : String(new URLSearchParams(pairs)),
    type: enctype,
  };
}
