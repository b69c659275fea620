import { installAndBuild, provideChromium, run } from './setup.js';

installAndBuild();
await provideChromium();
run('npm run test:browser');
run('npm run test:node');
