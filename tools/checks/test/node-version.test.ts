import { execSync } from 'node:child_process';
import { expect, it } from 'vitest';

it('a process that a test starts runs on the Node that is under test', () => {
  expect(execSync('node --version', { encoding: 'utf8' }).trim()).toBe(process.version);
});
