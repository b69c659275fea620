// Compares what leaves the page with the arguments, after the page's own listeners have had their say.
import type { FieldProblem } from '../../core/outcome.js';
import { nameOf } from '../../dom/controls.js';
import { choicesOf, type Field, type FormModel } from '../model/fields.js';
import { dayOf } from './dates.js';
import { plan } from './plan.js';
import type { Wanted } from './problems.js';
import { hasSameWords, isSameText, leavesOf, parsedJson } from './same-value.js';
import type { FieldState } from './state.js';

const MAX_QUOTED = 80;
const DAY_MS = 86_400_000;

/** What should leave for one field. */
interface Expected {
  field: Field;
  /** Each must be among what is sent under the field's name. */
  values: string[];
  /** None may be: the options that were not chosen. */
  others: string[];
}

function expectedOf(field: Field, state: FieldState): Expected {
  const { controls, kind, type } = field;
  const isTicked = type === 'checkbox' || type === 'radio';
  const tickValue = (index: number): string => String(controls[index]!.value || 'on');
  const values = isTicked
    ? state.flatMap((ticked, index) => (ticked ? tickValue(index) : []))
    : state.flat().map((value) => (value instanceof File ? value.name : String(value)));
  const offered = isTicked
    ? controls.map((_, index) => tickValue(index))
    : kind === 'choice' || kind === 'choices'
      ? choicesOf(field).map(({ element }) => String(element.value))
      : [];
  const chosen = new Set(values);
  return { field, values, others: offered.filter((value) => value && !chosen.has(value)) };
}

function expectations({ fields }: FormModel, wanted: Wanted): Expected[] {
  return fields.flatMap((field) => {
    if (!wanted.has(field.key) || field.kind === 'submitter') return [];
    const planned = plan(field, wanted.get(field.key));
    return 'state' in planned ? expectedOf(field, planned.state) : [];
  });
}

function carries(field: Field, value: string, sent: string): boolean {
  if (value === sent || field.kind !== 'value') return value === sent;
  return isSameText(value, sent) || (/^(textarea|hidden)$/.test(field.type) && hasSameWords(value, sent));
}

export function quoted(field: Field, values: unknown[]): string {
  const text = values.filter((value) => value !== '').join(', ');
  if (!text) return 'nothing';
  if (field.secret) return 'another value';
  return JSON.stringify(text.length > MAX_QUOTED ? `${text.slice(0, MAX_QUOTED).toWellFormed()}…` : text);
}

const textOfEntry = (value: unknown): string => (value instanceof File ? value.name : String(value ?? ''));

/** The values of `expected` that `sent` lacks. */
function missing({ field, values }: Expected, sent: string[]): string[] {
  const exact = new Set(sent);
  return values.filter(
    (value) => !exact.has(value) && !(sent.length ? sent : ['']).some((each) => carries(field, value, each)),
  );
}

/** What is wrong with the entries that the browser is about to send. Pass only the arguments that the person has left as they were. */
export function checkEntries(model: FormModel, wanted: Wanted, data: FormData): FieldProblem[] {
  return expectations(model, wanted).flatMap((expected) => {
    const { field, others } = expected;
    // The browser sends nothing for a control with no name, and an uploader sends its file by itself.
    if (!field.controls.some(nameOf) || (field.kind === 'file' && !field.controls[0]!.files?.length)) {
      return [];
    }
    const sent = data.getAll(field.name).map(textOfEntry);
    const unchosen = new Set(others);
    if (!missing(expected, sent).length && !sent.some((value) => unchosen.has(value))) return [];
    // A page may move a value to an entry of another name.
    if (!sent.some(Boolean) && !missing(expected, [...data.values()].map(textOfEntry)).length) return [];
    return { name: field.key, message: `was changed by the page, which would send ${quoted(field, sent)}` };
  });
}

/** The entries of a request, each under the words of its name: `user[email]` and `{user: {email}}` both give `user`, `email`. */
function entriesOf({ url, body }: { url: URL; body: unknown }): [path: string[], value: unknown][] {
  const parsed =
    typeof body === 'string'
      ? (parsedJson(body) ?? (/^[^\s=]+=\S*$/.test(body) ? new URLSearchParams(body) : undefined))
      : body;
  const isList = parsed instanceof FormData || parsed instanceof URLSearchParams;
  return [
    ...[...url.searchParams, ...(isList ? parsed : [])].map(([name, value]): [string[], unknown] => [
      wordsOf(name),
      value,
    ]),
    ...(isList ? [] : leavesOf(parsed)),
  ];
}

const wordsOf = (name: string): string[] => name.match(/[^[\].]+/g) ?? [];

/** A script may send an amount in cents, and a day as an instant in any time zone. */
function isConverted(value: string, sent: string): boolean {
  if (!dayOf(value)) return value !== '' && sent !== '' && Math.round(Number(value) * 100) === Number(sent);
  const instants = /^\d+$/.test(sent)
    ? [Number(sent), Number(sent) * 1000]
    : /T/.test(sent)
      ? [Date.parse(sent)]
      : [];
  return instants.some((instant) => Math.abs(instant - Date.parse(value)) < DAY_MS);
}

/**
 * What a page's script has demonstrably lost, cut or changed in a request that it has sent. `body` is FormData, URLSearchParams,
 * text or parsed JSON. A script is free to rename and to encode, so a field whose name is not in the request passes.
 */
export function checkPayload(
  model: FormModel,
  wanted: Wanted,
  sent: { url: URL; body: unknown },
): FieldProblem[] {
  const entries = entriesOf(sent);
  const everything = entries.map(([, value]) => textOfEntry(value));
  return expectations(model, wanted).flatMap((expected) => {
    const { field, values, others } = expected;
    const name = wordsOf(field.name).join();
    const own = entries.flatMap(([path, value]) =>
      [path, path.slice(0, -1)].some(
        (words, cut) => (!cut || /^\d+$/.test(path.at(-1)!)) && `,${words}`.endsWith(`,${name}`),
      )
        ? [value]
        : [],
    );
    // A script may hash a secret and encode a file.
    if (!own.length || field.secret || field.kind === 'file') return [];
    const texts = own.map(textOfEntry);
    const lost = missing(expected, everything);
    const isWrong =
      field.kind === 'boolean'
        ? own.every((value) => value === !values.length)
        : field.kind === 'value'
          ? lost.some(
              (value) => !texts.some((text) => isConverted(value, text) || (value && text.includes(value))),
            ) && missing({ ...expected, values: lost }, [texts.join(' ')]).length > 0
          : lost.length > 0 && texts.every((text) => !text || others.includes(text) || values.includes(text));
    return isWrong
      ? { name: field.key, message: `was changed by the page, which sent ${quoted(field, texts)}` }
      : [];
  });
}
