import {
  existsSync,
  globSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { examplesOn } from '../src/examples.ts';
import { tryExample, typeErrors } from '../src/try-examples.ts';
import { listPackages, WORKSPACE } from '../src/workspace.ts';

const GUIDES = ['quick-start', 'agents', 'runs', 'programs', 'middleware', 'orchestration', 'workflows', 'scripts'].map(
  (name) => `docs/${name}.md`,
);
const examples = ['README.md', 'packages/core/README.md', ...GUIDES].flatMap(examplesOn);
const source = ['@actoviq/source'];
const read = (path) => readFileSync(join(WORKSPACE, path), 'utf8');

const FOLDERS = {
  ...Object.fromEntries(listPackages().map(({ manifest, folder }) => [manifest.name, folder])),
  zod: 'tools/checks/node_modules/zod',
  '@types/node': 'node_modules/@types/node',
};

/** A project outside the checkout that can import these packages and no others. */
function projectWith(names = Object.keys(FOLDERS)) {
  const project = mkdtempSync(join(tmpdir(), 'docs-'));
  onTestFinished(() => rmSync(project, { recursive: true }));
  writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
  for (const name of names) {
    const link = join(project, 'node_modules', name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(join(WORKSPACE, FOLDERS[name]), link, 'junction');
  }
  return project;
}

describe('the examples in the docs', { timeout: 90_000 }, () => {
  it('begin, in the README, with one that needs only core and provider-openai', async () => {
    const project = projectWith(['@actoviq/core', '@actoviq/provider-openai']);
    expect(await tryExample(examplesOn('README.md')[0], project)).toBe('Hello there!');
  });

  it('are well typed', async () => {
    expect(await typeErrors(examples, projectWith(), source)).toBe('');
  });

  it.each(examples.slice(1).map((example) => [example.place, example]))('run as %s says', async (_place, example) => {
    expect(await tryExample(example, projectWith())).not.toBe('');
  });

  it('would be caught with a wrong type or a wrong claim', async () => {
    const wrong = { place: 'page.md:1', code: 'const n: string = 1; console.log(n);', prints: ['2'] };
    expect(await typeErrors([wrong], projectWith(), source)).toContain('TS2322');
    await expect(tryExample(wrong, projectWith())).rejects.toThrow('should print "2"');
  });
});

describe('the docs', () => {
  it('link only to files that exist', () => {
    const pages = globSync(['README.md', 'docs/**/*.md', '{packages,plugins,apps,tools}/*/README.md'], {
      cwd: WORKSPACE,
    });
    const broken = pages.flatMap((page) =>
      [...read(page).matchAll(/\]\((?!\w+:)([^)#\s]+)[^)\s]*\)/g)]
        .filter(([, target]) => !existsSync(join(WORKSPACE, dirname(page), target)))
        .map(([, target]) => `${page} → ${target}`),
    );
    expect(broken).toEqual([]);
  });

  it('explain every error code of core', () => {
    const codes = read('packages/core/src/errors.ts').match(/(?<=^ {2}\| ')\w+/gm) ?? [];
    expect(codes).toContain('cancelled');
    expect(codes.filter((code) => !read('docs/runs.md').includes(`\`${code}\``))).toEqual([]);
  });
});
