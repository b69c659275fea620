// A suspended relay answers nothing, just as some other program would.
// A note with its process id tells the two apart.
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

const noteFor = (port: number): string => path.join(tmpdir(), `webmcp-elements-relay-${port}.pid`);

export function noteHolder(port: number): void {
  const remove = (): void => rmSync(noteFor(port), { force: true });
  try {
    remove();
    writeFileSync(noteFor(port), String(process.pid), { flag: 'wx' });
    process.once('exit', remove);
  } catch {
    // Without the note, only the wording of another relay's error is less exact.
  }
}

/** The process id of the relay that took this port, if that process still exists. */
export function holderOf(port: number): number | undefined {
  try {
    const id = Number(readFileSync(noteFor(port), 'utf8'));
    return id > 0 && process.kill(id, 0) ? id : undefined;
  } catch {
    return undefined;
  }
}
