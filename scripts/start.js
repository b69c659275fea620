import { installAndBuild } from './setup.js';

installAndBuild();
const [{ startDemo }, { default: open }] = await Promise.all([import('../demo/server.js'), import('open')]);
const { url } = await startDemo({ port: Number(process.env.PORT ?? 0) });
console.log(`The demo runs at ${url} (Ctrl+C stops it).`);
// On a machine with no desktop, the address above is all that we can offer.
(await open(url)).on('error', () => {});
