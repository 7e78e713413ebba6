import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { boundaryFaults } from '../src/boundaries.ts';

const peerDependencies = { '@actoviq/core': '*' };

const SOUND = {
  'packages/core/package.json': { name: '@actoviq/core' },
  'packages/core/src/index.ts': "export * from './run.ts'; // import 'node:fs'",
  'packages/kit/package.json': { name: '@actoviq/kit', peerDependencies },
  'packages/kit/src/index.ts': "import '@actoviq/core/runtime'; import 'node:http';",
  'plugins/flow/package.json': { name: '@actoviq/flow', peerDependencies, devDependencies: { '@actoviq/swarm': '*' } },
  'plugins/flow/test/flow.test.ts': "import '@actoviq/core/runtime'; import '@actoviq/cli';",
  'plugins/swarm/package.json': { name: '@actoviq/swarm', peerDependencies, dependencies: { '@actoviq/flow': '*' } },
  'plugins/swarm/src/index.ts': "import '@actoviq/core'; import '@actoviq/flow';",
  'apps/cli/package.json': { name: '@actoviq/cli', private: true, devDependencies: { '@actoviq/swarm': '*' } },
  'apps/cli/src/main.tsx': "import '@actoviq/swarm'; export default <p />;",
};

function workspace(changes = {}) {
  const root = mkdtempSync(join(tmpdir(), 'boundaries-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [path, content] of Object.entries({ ...SOUND, ...changes })) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), typeof content === 'string' ? content : JSON.stringify(content));
  }
  return root;
}

describe('the boundary check', () => {
  it.each([
    ['packages/core/src/a.ts', "import 'node:fs';", 'only its own files'],
    ['packages/core/src/a.ts', "import type { ZodType } from 'zod';", 'only its own files'],
    ['packages/kit/src/a.ts', "export * from '@actoviq/flow';", 'imports point down'],
    ['plugins/flow/src/deep/a.ts', "await import('@actoviq/cli');", 'imports point down'],
    ['plugins/flow/src/a.ts', "export { createRuntime } from '@actoviq/core/runtime';", 'only the contracts'],
    ['plugins/flow/src/a.ts', "type Runtime = import('@actoviq/core/runtime').Runtime;", 'only the contracts'],
    ['plugins/flow/src/a.ts', "import '@actoviq/swarm';", 'not among'],
    ['plugins/flow/src/a.ts', "import '../../../packages/core/src/run.ts';", 'by its name'],
    ['packages/kit/src/a.tsx', "import 'zod/mini';", 'zod is not among'],
    ['packages/core/package.json', { name: '@actoviq/core', dependencies: { zod: '*' } }, 'no dependency'],
    ['packages/new/package.json', { name: '@actoviq/new', dependencies: { '@actoviq/flow': '*' } }, 'point down'],
    ['plugins/new/package.json', { name: '@actoviq/new', dependencies: peerDependencies }, 'peer dependency'],
    ['plugins/new/package.json', { name: '@actoviq/other', peerDependencies }, 'after its folder'],
  ])('finds the one fault when %s holds %j', (path, content, reason) => {
    expect(boundaryFaults(workspace({ [path]: content }))).toEqual([expect.stringMatching(`^${path} .*${reason}`)]);
  });

  it('passes a sound workspace, and fails another, by its exit code', () => {
    const script = join(import.meta.dirname, '../src/check-boundaries.ts');
    const check = (root) => spawnSync(process.execPath, [script, root], { encoding: 'utf8' });
    expect(check(workspace()).status).toBe(0);
    expect(check(workspace({ 'packages/core/src/a.ts': "import 'fs';" }))).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('packages/core/src/a.ts imports fs'),
    });
  });
});
