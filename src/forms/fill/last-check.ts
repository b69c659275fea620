// Compares what leaves the page with the arguments, after the page's own listeners have had their say.
import type { FieldProblem } from '../../core/outcome.js';
import { nameOf } from '../../dom/controls.js';
import { choicesOf, withMembers, type Field, type FormModel } from '../model/field.js';
import type { Widget } from '../model/widget.js';
import { orderOf } from '../widgets/notation.js';
import { pickOf } from './holds.js';
import { dayOf } from '../widgets/dates.js';
import { plan } from './plan.js';
import { byMember, type Wanted } from './rows.js';
import { hasSameWords, isSameText, leavesOf, parsedJson, quoted } from './same-value.js';
import type { FieldState } from './state.js';

const DAY_MS = 86_400_000;

/** What should leave for one field. */
interface Expected {
  field: Field;
  /** Each must be among what is sent under the field's name. */
  values: string[];
  /** None may be: the options that were not chosen. */
  others: string[];
}

/**
 * A list sends the values behind its labels, which are known once it has been worked.
 * A tag input may send them as one text.
 */
function expectedOfWidget(field: Field, widget: Widget, [planned]: FieldState): Expected {
  if (field.kind === 'file') return { field, values: [], others: [] };
  if (field.kind === 'value') {
    return {
      field,
      values: [widget.kind === 'suggest' ? String(widget.read()) : String(planned)],
      others: [],
    };
  }
  const values = widget.kind === 'two-lists' ? (planned as string[]) : widget.carried().filter(Boolean);
  const isEmpty = planned === false || (Array.isArray(planned) && !planned.length);
  const picked = pickOf(widget, planned!)?.carried.filter(Boolean) ?? [];
  const known = new Set(widget.options?.map(({ value }) => value));
  const isKnown = picked.length > 0 && picked.every((value) => known.has(value));
  const expected = isKnown
    ? picked
    : values.length || isEmpty || !widget.backing.length
      ? values
      : [planned as string[]].flat().map(String);
  const others =
    planned === false
      ? widget.backing.filter(({ type }) => type === 'checkbox').map(({ value }) => value)
      : [...known];
  return {
    field,
    values: planned === false ? [] : expected,
    others: others.filter((value) => !expected.includes(value) || planned === false),
  };
}

function expectedOf(field: Field, state: FieldState): Expected {
  if (field.widget) return expectedOfWidget(field, field.widget, state);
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

function expectations(model: FormModel, given: Wanted): Expected[] {
  const wanted = byMember(model, given);
  return withMembers(model.fields).flatMap((field) => {
    if (!wanted.has(field.key) || field.kind === 'submitter') return [];
    const planned = plan(field, wanted.get(field.key));
    return 'state' in planned ? expectedOf(field, planned.state) : [];
  });
}

function carries(field: Field, value: string, sent: string): boolean {
  if (value === sent || field.kind !== 'value') return value === sent;
  const { kind, notation } = field.widget ?? {};
  if (kind === 'code') return value.trimEnd() === sent.replace(/\r\n/g, '\n').trimEnd();
  if (kind === 'editor') return hasSameWords(value, sent);
  // A page may wrap a text in markup, but may not take any of its punctuation.
  const isWrapped =
    /^(textarea|hidden)$/.test(field.type) && /^\s*[<[{]/.test(sent) && hasSameWords(value, sent);
  const isDate = kind === 'date' || kind === 'segments';
  return isWrapped || isSameText(value, sent, orderOf(notation)) || (isDate && isConverted(value, sent));
}

const textOfEntry = (value: unknown): string => (value instanceof File ? value.name : String(value ?? ''));

/** The values of `expected` that `sent` lacks. */
function missing({ field, values }: Expected, sent: string[]): string[] {
  const exact = new Set(sent);
  return values.filter(
    (value) => !exact.has(value) && !(sent.length ? sent : ['']).some((each) => carries(field, value, each)),
  );
}

/**
 * What is wrong with the entries that the browser is about to send.
 * Pass only the arguments that the person has left as they were.
 */
export function checkEntries(model: FormModel, wanted: Wanted, data: FormData): FieldProblem[] {
  return expectations(model, wanted).flatMap((expected) => {
    const { field, others } = expected;
    const isNamed = field.controls.some(nameOf);
    // The browser sends nothing for a control with no name, and an uploader sends its file by itself.
    const isEditor = /editor|code/.test(field.widget?.kind ?? '');
    if ((!isNamed && !isEditor) || (field.kind === 'file' && !field.controls[0]!.files?.length)) return [];
    const sent = (isNamed ? data.getAll(field.name) : []).map(textOfEntry);
    const unchosen = new Set(others);
    if (!missing(expected, sent).length && !sent.some((value) => unchosen.has(value))) return [];
    // A page may move a value to an entry of another name.
    if (
      !sent.some(Boolean) &&
      (!sent.length || field.kind === 'value') &&
      !missing(expected, [...data.values()].map(textOfEntry)).length
    ) {
      return [];
    }
    return { name: field.key, message: `was changed by the page, which would send ${quoted(field, sent)}` };
  });
}

/**
 * The entries of a request, each under the words of its name:
 * `user[email]` and `{user: {email}}` both give `user`, `email`.
 */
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
 * What a page's script has demonstrably lost, cut or changed in a request that it has sent. `body` is
 * FormData, URLSearchParams, text or parsed JSON. A script is free to rename and to encode, so a field whose
 * name is not in the request passes.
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
