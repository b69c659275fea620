// The floor for any relay: it passes lines between stdio and one page, and reads none of them.
import { createInterface } from 'node:readline';
import { WebSocketServer } from 'ws';

new WebSocketServer({ host: '127.0.0.1', port: Number(process.argv[2]) }).once('connection', (page) => {
  page.on('message', (data) => process.stdout.write(`${data}\n`));
  createInterface(process.stdin)
    .on('line', (line) => page.send(line))
    .on('close', () => process.exit());
});
