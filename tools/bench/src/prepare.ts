import { execFileSync, execSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { PEERS, WORKSPACE } from './paths.ts';

/** A child's output goes to stderr: stdout is for the tables. */
const stdio = ['ignore', 2, 2] satisfies ['ignore', number, number];

const MIDDLEWARE = ['budget', 'permissions', 'guardrails', 'compaction', 'resilience', 'otel'];

export interface Needs {
  readonly http?: boolean;
  readonly sqlite?: boolean;
  readonly middleware?: boolean;
  readonly orchestration?: boolean;
}

/** What is measured is what is published: the packages' `dist`. */
export function buildPackages({ http, sqlite, middleware, orchestration }: Needs): void {
  const folders = [
    'packages/core',
    ...(http ? ['packages/provider-kit', 'plugins/provider-openai'] : []),
    ...(sqlite ? ['plugins/store-sqlite'] : []),
    ...(middleware ? MIDDLEWARE.map((name) => `plugins/middleware-${name}`) : []),
    ...(orchestration ? ['plugins/orchestration'] : []),
  ];
  const script = join(WORKSPACE, 'tools/build/src/build-package.ts');
  for (const folder of folders) execFileSync(process.execPath, [script], { cwd: join(WORKSPACE, folder), stdio });
}

/** Installs the peers if their pinned versions have changed, and checks our adapters against their types. */
export function installPeers(): void {
  const manifest = readFileSync(join(PEERS, 'package.json'), 'utf8');
  const stamp = join(PEERS, 'node_modules/.installed.json');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === manifest) return;
  execSync('npm install --no-audit --no-fund', { cwd: PEERS, stdio });
  execFileSync(process.execPath, [join(WORKSPACE, 'node_modules/typescript/bin/tsc')], { cwd: PEERS, stdio });
  writeFileSync(stamp, manifest);
}

/** Stripping types at load would cost more than a cold start does. Packages stay outside, as they are installed. */
export function compile(source: string, outfile: string): void {
  buildSync({ entryPoints: [source], outfile, bundle: true, packages: 'external', format: 'esm', platform: 'node' });
}
