// Runs each bench/<topic>.js, or those named, and prints ours beside its peer as Markdown tables:
// npm run bench -- page forms
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';

const named = process.argv.slice(2);
const topics = named.length
  ? named
  : readdirSync('bench').flatMap((file) => (file === 'run.js' ? [] : (/^(.*)\.js$/.exec(file)?.[1] ?? [])));
const figure = (value) =>
  value.toLocaleString('en', value >= 1000 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 });

console.log(`${cpus().length} cores of ${cpus()[0].model}, Node ${process.version}`);
let shortfalls = 0;
for (const topic of topics) {
  console.log(`\n${topic}\n\n| Measure | Ours | Beside | Ratio | Goal |\n|---|---|---|---|---|`);
  for (const { measure, unit, ours, peer, peerName, goal } of await (
    await import(`./${topic}.js`)
  ).default()) {
    const isShort = ours / peer > goal;
    shortfalls += isShort;
    const verdict = goal === undefined ? '' : `${goal.toFixed(2)}${isShort ? ', missed' : ''}`;
    console.log(
      `| ${measure} | ${figure(ours)} ${unit} | ${peerName}: ${figure(peer)} | ${(ours / peer).toPrecision(2)} | ${verdict} |`,
    );
  }
}
console.log(`\nGoals missed: ${shortfalls}`);
process.exitCode = shortfalls ? 1 : 0;
