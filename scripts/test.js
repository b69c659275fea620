import { installAndBuild, provideChromium } from './setup.js';
import { runSideBySide } from './side-by-side.js';

installAndBuild();
await provideChromium();
process.env.BROWSERS = 'chromium';
await runSideBySide([
  ...['1/2', '2/2'].map((share) => `SHARE=${share} npm run test:browser`),
  'npm run test:node',
]);
