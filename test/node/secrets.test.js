import assert from 'node:assert/strict';
import { describe, it, mock } from 'node:test';
import fc from 'fast-check';
import { fingerprintOf } from '../../dist/lib/core/secrets/fingerprints.js';
import { maskArguments, maskUrl } from '../../dist/lib/core/secrets/mask.js';
import { Redactor } from '../../dist/lib/core/secrets/redactor.js';
import { isSecretName } from '../../dist/lib/core/secrets/secret-names.js';

// A stored fingerprint is short, so now and then it also hides a neighbouring word.
// Which one depends on the salt.
mock.method(crypto, 'getRandomValues', (numbers) => numbers.fill(0x2545f491));

const words = (text) => text.trim().split(/\s+/);
const carried = (redactor) => Redactor.fromJSON(JSON.parse(JSON.stringify(redactor)));

describe('secrets by name', () => {
  it('knows a secret by the last word of its name', () => {
    const secret =
      words(`password pwd pass pw totp x-api-key apiKey private_key jwt creditCard card-number cvv2
      user[password_confirmation] newPassword1 access_token token client_secret Authorization otp_code PHPSESSID
      AWS_SECRET_ACCESS_KEY Passwort contraseña csrfmiddlewaretoken ccnum`);
    const plain =
      words(`token_amount secretary next_page_token pageToken token_count max_tokens passenger compass
      boarding_pass password_reset_email shipping spin key postcode promo_code library_card_number author`);
    assert.deepEqual(
      secret.filter((name) => !isSecretName(name)),
      [],
    );
    assert.deepEqual(plain.filter(isSecretName), []);
  });

  it('masks arguments at any depth, and leaves what a person must see', () => {
    const input = { token: 'ETH', token_amount: 5, show_password: true, rows: [{ pwd: 'a', f3: 123 }] };
    assert.deepEqual(maskArguments(input, ['f3']), { ...input, rows: [{ pwd: '[hidden]', f3: '[hidden]' }] });
    assert.equal(input.rows[0].pwd, 'a');
  });

  for (const [url, masked] of [
    ['/in?user=a&password=b+c&page=2', '/in?user=a&password=[hidden]&page=2'],
    ['https://a.test/#access_token=abc&state=1', 'https://a.test/#access_token=[hidden]&state=1'],
    ['https://ada:pw@a.test:81/x', 'https://ada:[hidden]@a.test:81/x'],
    ['/in?user%5Bpassword%5D=b', '/in?user%5Bpassword%5D=[hidden]'],
    ['/in?next=%2Freset%3Ftoken%3Dabc&a=1', '/in?next=[hidden]&a=1'],
    ['/list?next_page_token=abc&q=a%20b&password=', '/list?next_page_token=abc&q=a%20b&password='],
  ]) {
    it(`masks ${url}`, () => assert.equal(maskUrl(url), masked));
  }
});

describe('a redactor', () => {
  const hex = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const json = (value) => JSON.stringify(value).slice(1, -1);
  const spellings = [
    (value) => value,
    json,
    (value) => json(json(value)),
    (value) =>
      json(value)
        .replaceAll('/', '\\/')
        .replace(/[^ -~]/g, hex),
    encodeURIComponent,
    (value) => encodeURIComponent(encodeURIComponent(value)),
    (value) => encodeURIComponent(value).replace(/%../g, (escape) => escape.toLowerCase()),
    (value) => String(new URLSearchParams({ '': value })).slice(1),
    (value) => value.replaceAll('&', '&amp;').replaceAll('"', '&quot;').replaceAll("'", '&#39;'),
  ];

  it('finds a password in every spelling, also on the next page', () => {
    const unit = fc.constantFrom(...'abZ19 "\\/%&\'+=é密😀');
    const password = fc.string({ unit, minLength: 4, maxLength: 20 }).map((middle) => `x${middle}7`);
    const hides = fc.property(password, fc.constantFrom(...spellings), (value, spell) => {
      const redactor = Redactor.of([['f1', value]]);
      const text = `Got: ${spell(value)} !`;
      assert.equal(redactor.redact(text), 'Got: [hidden] !');
      assert.match(carried(redactor).redact(text), /^(Got: )?\[hidden\]( !)?$/);
    });
    fc.assert(hides, { seed: 1, numRuns: 2000 });
  });

  it('hides all of a password when its fingerprint also fits text that overlaps it', () => {
    const [password, overlapping] = ['k9 zq!', 'no1 k9'];
    const [{ bits }] = Redactor.of([['pw', password]]).toJSON().fingerprints;
    let salt = 1;
    while (fingerprintOf(password, salt, bits).print !== fingerprintOf(overlapping, salt, bits).print) {
      salt += 2;
    }
    const stored = Redactor.fromJSON({ names: [], fingerprints: [fingerprintOf(password, salt, bits)] });
    assert.equal(stored.redact(`Try no1 ${password} again`), 'Try [hidden] again');
  });

  it('cleans every member of an outcome, and none of those that the agent calls by', () => {
    const redactor = Redactor.of([['word', 'admin']]).merge(Redactor.of([['f2', '4711']]));
    const outcome = (word, pin) => ({
      status: 'rejected',
      text: `No: ${word}. See [Users](https://a.test/admin/users?word=${word})`,
      url: `https://a.test/admin/?word=${word}`,
      fields: [{ name: 'admin', message: `${word} is too short` }],
      data: { admin: [pin, 14711] },
      tools: [{ name: 'admin', inputSchema: { enum: ['admin'] }, values: { note: word } }],
    });
    assert.deepEqual(redactor.redact(outcome('admin', 4711)), outcome('[hidden]', '[hidden]'));
  });

  it('hides a short code by its name, and leaves other numbers', () => {
    const redactor = Redactor.of([['f3', '100']]);
    for (const each of [redactor, carried(redactor)]) {
      assert.equal(
        each.redact('Order 21005, 100 items, 100.50 EUR. CVC: 100, {"f3":"100"}'),
        'Order 21005, 100 items, 100.50 EUR. CVC: [hidden], {"f3":"[hidden]"}',
      );
    }
  });

  it('hides a card however the page groups it', () => {
    const redactor = Redactor.of([['f', '4242424242424242']]);
    assert.equal(carried(redactor).redact('Card 4242 4242 4242 4242'), 'Card •••• 4242');
  });

  it('stores nothing that singles out a short secret', () => {
    for (const pin of ['737', '4711', '902817']) {
      const stored = carried(Redactor.of([['pin', pin]]));
      const all = Array.from(
        { length: 10 ** pin.length },
        (_, n) => `pin ${String(n).padStart(pin.length, 0)}`,
      );
      const fitting = stored.redact(all.join('\n')).split('[hidden]').length - 1;
      assert.ok(fitting >= 1000, `Only ${fitting} values fit what was stored of ${pin}`);
    }
    assert.doesNotMatch(JSON.stringify(Redactor.of([['pw', 'correct horse']])), /correct|horse/);
  });
});
