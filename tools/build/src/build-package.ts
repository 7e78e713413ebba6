// Builds the package in the current folder. Its `exports` name the entry points, so it needs no configuration.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { build } from 'tsup';

interface Manifest {
  exports: Record<string, { '@actoviq/source': string }>;
}

const workspace = resolve(import.meta.dirname, '../../..');
const manifest = JSON.parse(readFileSync('package.json', 'utf8')) as Manifest;
const entry = Object.values(manifest.exports).map((conditions) => conditions['@actoviq/source']);

const tsconfig = resolve('node_modules/.cache/tsconfig.build.json');
mkdirSync(resolve(tsconfig, '..'), { recursive: true });
writeFileSync(
  tsconfig,
  JSON.stringify({
    extends: resolve(workspace, 'tsconfig.base.json'),
    compilerOptions: { declaration: true, emitDeclarationOnly: true, rootDir: resolve('src'), outDir: resolve('dist') },
    files: entry.map((file) => resolve(file)),
  }),
);

rmSync('dist', { recursive: true, force: true });
await build({ entry, tsconfig, format: 'esm', target: 'es2023', removeNodeProtocol: false, silent: true });
// tsup cannot emit declarations with TypeScript 7.
execFileSync(process.execPath, [resolve(workspace, 'node_modules/typescript/bin/tsc'), '--project', tsconfig], {
  stdio: 'inherit',
});
