import { closeSync, mkdirSync, mkdtempSync, openSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { Download } from 'playwright-core';
import { firstLine } from '../browser/launch.js';
import { causeOf } from '../files.js';

/** A file that the site is sending. `failure` resolves when it has ended, with nothing if it was saved. */
export interface Saving {
  file: string;
  failure: Promise<string | undefined>;
}

/** Makes an empty file under the site's name for it, or a numbered one, so that nothing is overwritten. */
function reserve(folder: string, suggested: string): string {
  const { name, ext } = path.parse(path.basename(suggested).replace(/^\.+/, '').slice(-150) || 'download');
  for (let copy = 0; ; copy++) {
    const file = path.join(folder, `${name}${copy ? ` (${copy})` : ''}${ext}`);
    try {
      closeSync(openSync(file, 'wx'));
      return file;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    }
  }
}

export class Downloads {
  #folder?: string;
  readonly #underWay = new Set<Promise<unknown>>();

  /** Without a folder, a temporary one is made for the first download, and is left there. */
  constructor(folder?: string) {
    if (folder === undefined) return;
    try {
      mkdirSync((this.#folder = path.resolve(folder)), { recursive: true });
    } catch (error) {
      throw new Error(`Cannot save downloads in ${folder}: ${causeOf(error)}.`, { cause: error });
    }
  }

  async finish(): Promise<void> {
    await Promise.all(this.#underWay);
  }

  save(download: Download): Saving {
    try {
      this.#folder ??= mkdtempSync(path.join(tmpdir(), 'webmcp-elements-downloads-'));
      const file = reserve(this.#folder, download.suggestedFilename());
      const failure = download.saveAs(file).then(
        () => undefined,
        (error: unknown) => (rmSync(file, { force: true }), firstLine(error)),
      );
      this.#underWay.add(failure);
      void failure.then(() => this.#underWay.delete(failure));
      return { file, failure };
    } catch (error) {
      return { file: download.suggestedFilename(), failure: Promise.resolve(causeOf(error)) };
    }
  }
}
