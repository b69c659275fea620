// Runs shell commands side by side: node scripts/side-by-side.js 'one' 'two'.
// Browser tests mostly wait, so several share two cores well.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';

async function runQuietly(command) {
  const started = Date.now();
  const child = spawn(`(${command}) 2>&1`, { shell: true, stdio: ['ignore', 'pipe', 'inherit'] });
  const [output, [code]] = await Promise.all([child.stdout.toArray(), once(child, 'close')]);
  const seconds = Math.round((Date.now() - started) / 1000);
  console.log(`${Buffer.concat(output)}\n${code === 0 ? 'Passed' : 'FAILED'} in ${seconds} s: ${command}\n`);
  return code === 0;
}

/** Prints each command's output whole when it ends, and ends the process if any failed. */
export async function runSideBySide(commands) {
  const passed = await Promise.all(commands.map(runQuietly));
  if (passed.includes(false)) process.exit(1);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await runSideBySide(process.argv.slice(2));
