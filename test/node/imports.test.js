import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { it } from 'node:test';
import ts from 'typescript';

/** The modules that a file needs before it can run. Types and lazy chunks are not among them. */
function importsOf(file) {
  const { statements } = ts.createSourceFile(file, readFileSync(file, 'utf8'), ts.ScriptTarget.Latest);
  const own = statements
    .filter((node) => node.moduleSpecifier && !(node.isTypeOnly ?? node.importClause?.isTypeOnly))
    .map(({ moduleSpecifier }) => moduleSpecifier.text)
    .filter((name) => /^\..*\.js$/.test(name));
  return own.map((name) => path.join(path.dirname(file), name.replace(/\.js$/, '.ts')));
}

it('has no source files that import each other in a circle', () => {
  const circles = [];
  const done = new Set();
  function visit(file, way) {
    if (way.includes(file)) circles.push([...way.slice(way.indexOf(file)), file].join(' > '));
    else if (!done.has(file)) for (const next of importsOf(file)) visit(next, [...way, file]);
    done.add(file);
  }
  for (const file of readdirSync('src', { recursive: true })) {
    if (file.endsWith('.ts')) visit(path.join('src', file), []);
  }
  assert.ok(done.size > 100);
  assert.deepEqual(circles, []);
});
