// How the time to keep secrets out of an answer grows with the answer.
import { Redactor } from '../dist/lib/core/secrets/redactor.js';
import { median } from './support/median.js';
import { repeat } from './support/repeat.js';

const known = Redactor.of([
  ['password', 'open sesame!'],
  ['cvc', '737'],
  ['_token', '0a1b2c3d4e5f6a7b8c9d'],
]);
const answerOf = (lines) =>
  repeat(lines, (n) => `Order ${n}: [Green tea](/tea?id=${n}&q=a%20b), {"note":"a \\"gift\\""}\n`) +
  'open+sesame%21';

function timeOf(redactor, text) {
  const times = Array.from({ length: 7 }, () => {
    const started = performance.now();
    if (!redactor.redact(text).endsWith('[hidden]')) throw new Error('The secret was not found');
    return performance.now() - started;
  });
  return median(times);
}

export default function measureSecrets() {
  const redactors = { 'by value': known, 'by fingerprint': Redactor.fromJSON(known.toJSON()) };
  return Object.entries(redactors).map(([way, redactor]) => ({
    measure: `Three secrets taken out of 10,000 lines, ${way}`,
    unit: 'ms',
    ours: timeOf(redactor, answerOf(10_000)),
    peer: timeOf(redactor, answerOf(1000)),
    peerName: '1,000 lines',
    goal: 15,
  }));
}
