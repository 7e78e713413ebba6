// Tries the built packages as users get them: packed, and installed with npm outside the checkout.
import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { publint } from 'publint';
import { formatMessage } from 'publint/utils';
import { examplesOn } from './examples.ts';
import { checkOtherRuntimes, RUNTIMES } from './other-runtimes.ts';
import { run } from './run.ts';
import { tryExample, typeErrors } from './try-examples.ts';
import { listPackages, type Manifest, type Package, readManifest, WORKSPACE } from './workspace.ts';

const published = listPackages().filter(({ manifest }) => !manifest.private);
const project = mkdtempSync(join(tmpdir(), 'actoviq-release-'));

interface Tarball {
  readonly file: string;
  /** As packed, with real ranges in place of `workspace:` and `catalog:`. */
  readonly manifest: Manifest;
}

async function packAndLint({ folder, manifest }: Package): Promise<Tarball> {
  const file = join(project, `${basename(folder)}.tgz`);
  await run('pnpm', ['pack', '--out', file], join(WORKSPACE, folder));
  const tarball = new Uint8Array(readFileSync(file)).buffer;
  const { messages, pkg } = await publint({ pack: { tarball }, level: 'warning' });
  const faults = messages.map((message) => formatMessage(message, pkg));
  assert.equal(faults.length, 0, `publint refuses ${manifest.name}:\n${faults.join('\n')}`);
  return { file, manifest: pkg as Manifest };
}

const installedVersion = (name: string): string | undefined =>
  readManifest(dirname(createRequire(import.meta.url).resolve(`${name}/package.json`))).version;

async function install(tarballs: readonly Tarball[]): Promise<void> {
  const dependencies = Object.fromEntries([
    // npm leaves optional peers out, and some entry points need them.
    ...tarballs.flatMap(({ manifest }) => Object.entries(manifest.peerDependencies ?? {})),
    ...tarballs.map(({ file, manifest }) => [manifest.name, `file:${file}`] as const),
    ...['zod', '@types/node'].map((name) => [name, installedVersion(name)] as const),
    ...Object.entries(RUNTIMES),
  ]);
  writeFileSync(join(project, 'package.json'), JSON.stringify({ type: 'module', dependencies }));
  await run('npm', ['install', '--no-audit', '--no-fund'], project);
}

async function importEveryEntryPoint(): Promise<void> {
  const imports = published.flatMap(({ manifest: { name, exports = {} } }) =>
    Object.keys(exports).map((path) => `import '${name}${path.slice(1)}';`),
  );
  writeFileSync(join(project, 'entry-points.js'), imports.join('\n'));
  await run(process.execPath, ['entry-points.js'], project);
  console.log(`They install outside the checkout, and their ${imports.length} entry points load.`);
}

try {
  const tarballs = await Promise.all(published.map(packAndLint));
  console.log(`${tarballs.length} tarballs pass publint.`);
  await install(tarballs);
  await importEveryEntryPoint();

  const examples = ['README.md', 'docs/quick-start.md'].flatMap(examplesOn);
  assert.equal(await typeErrors(examples, project), '');
  for (const example of examples) await tryExample(example, project);
  console.log(`The README and the quick start compile against them, and their ${examples.length} examples run.`);
  await checkOtherRuntimes(project);
} finally {
  rmSync(project, { recursive: true, force: true });
}
