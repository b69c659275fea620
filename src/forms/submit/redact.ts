import { MASK } from '../../core/secrets/mask.js';
import type { Outcome } from '../../core/outcome.js';
import { elementsOf, nameOf } from '../../dom/controls.js';
import type { FormModel } from '../model/fields.js';
import { TOKEN_NAME } from '../model/listing.js';
import { stateOf } from '../fill/state.js';

/** A shorter value, such as a card's check digits, would match unrelated text. It is still taken out of the address. */
const MIN_SECRET = 5;

/** Takes the form's secrets and tokens as they are now, and returns the function that keeps them out of an outcome. */
export function redactorFor(form: HTMLFormElement, { fields }: FormModel): (outcome: Outcome) => Outcome {
  const secrets = fields.filter(({ secret }) => secret);
  const tokens = elementsOf(form).filter(
    (control) => control.type === 'hidden' && TOKEN_NAME.test(nameOf(control)),
  );
  const names = [...secrets.map(({ name }) => name), ...tokens.map(nameOf)];
  const values = [...secrets.flatMap(stateOf), ...tokens.map(({ value }) => value)]
    .map(String)
    .filter((value) => value.length >= MIN_SECRET);
  const spellings = [
    ...new Set(
      values.flatMap((value) => [
        value,
        encodeURIComponent(value.toWellFormed()),
        JSON.stringify(value).slice(1, -1),
      ]),
    ),
  ];
  const scrub = (text: string): string =>
    spellings.reduce((rest, secret) => rest.replaceAll(secret, MASK), text);

  return ({ url, ...outcome }) => {
    const address = URL.parse(url ?? '');
    for (const name of names) if (address?.searchParams.has(name)) address.searchParams.delete(name);
    const revive = (key: string, value: unknown): unknown =>
      typeof value !== 'string' || key === 'status' ? value : scrub(value);
    return JSON.parse(JSON.stringify({ ...outcome, url: address?.href ?? url }), revive);
  };
}
