// A wrapper and its child, the real server. Both outlast the end of their input and SIGTERM, and note what they meet.
import { spawn } from 'node:child_process';
import { appendFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const [log = '', mode, role = 'wrapper'] = process.argv.slice(2);
const note = (what) => appendFileSync(log, `${role} ${what}\n`);
process.on('SIGTERM', () => note('SIGTERM'));
setTimeout(() => {}, 60_000);
note(`pid ${process.pid}`);

if (role === 'wrapper') spawn(process.execPath, [import.meta.filename, log, `${mode}`, 'server'], { stdio: 'inherit' });
else {
  console.log('A banner that is not JSON');
  const lines = createInterface(process.stdin).on('close', () => note('input closed'));
  lines.on('line', (line) => {
    const { id, method, params } = JSON.parse(line);
    const serverInfo = { name: 'stubborn', version: '1' };
    const result =
      method === 'initialize'
        ? { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo }
        : { tools: [{ name: 'stay' }] };
    const answer = mode === 'refuse' ? { error: { code: 1, message: 'Not today.' } } : { result };
    if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...answer }));
  });
}
