// Builds the React or Vue example with its markup rendered ahead, as a server would:
// node prerender.js FOLDER [OUTPUT]
import path from 'node:path';
import { build, createServer } from 'vite';

const [root, outDir = path.join(root, 'dist')] = process.argv.slice(2).map((folder) => path.resolve(folder));
const server = await createServer({
  root,
  logLevel: 'warn',
  server: { middlewareMode: true, ws: false },
  optimizeDeps: { noDiscovery: true },
});
const markup = await (await server.ssrLoadModule('/server.js')).render();
await server.close();

// The server above has set it for development.
process.env.NODE_ENV = 'production';
const withMarkup = {
  name: 'with-markup',
  transformIndexHtml: (html) => html.replace('<!--app-->', () => markup),
};
await build({ root, logLevel: 'warn', plugins: [withMarkup], build: { outDir, emptyOutDir: true } });
