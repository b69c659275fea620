import { readFileSync } from 'node:fs';

export const { version }: { version: string } = JSON.parse(readFileSync('package.json', 'utf8'));
