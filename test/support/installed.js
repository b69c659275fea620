// The package as a user gets it: installed by npm into an empty project.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { tempFolder } from './relay.js';

export function run(cwd, command, ...args) {
  const { status, stdout, stderr } = spawnSync(command, args, { cwd, encoding: 'utf8' });
  assert.equal(status, 0, `${command} ${args.join(' ')}\n${stdout}${stderr}`);
  return stdout;
}

export function emptyProjectWith(source) {
  const project = tempFolder();
  writeFileSync(`${project}/package.json`, '{"type": "module", "private": true}');
  run(project, 'npm', 'install', '--no-audit', '--no-fund', source);
  return project;
}

export function installTarball() {
  const folder = tempFolder();
  run('.', 'npm', 'pack', '--ignore-scripts', '--pack-destination', folder);
  const tarball = `${folder}/webmcp-elements-${JSON.parse(readFileSync('package.json')).version}.tgz`;
  return { tarball, project: emptyProjectWith(tarball) };
}
