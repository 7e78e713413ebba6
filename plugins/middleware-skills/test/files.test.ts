import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { defineTool } from '@actoviq/core';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import * as z from 'zod';
import { describeProblem, loadAgents, loadAgentsMd, loadSkills } from '../src/index.ts';
import { folderWith, markdown, write } from './folders.ts';

const tool = (name, aliases?) => defineTool({ name, aliases, description: name, input: z.object({}), execute() {} });
const base = { model: 'openai/small', tools: [tool('read'), tool('shell', ['bash']), 'search'] };
const agentsIn = (files, options = {}) => loadAgents({ folders: [folderWith(files)], base, ...options });
const skillWith = (text) => loadSkills([folderWith({ 'one/SKILL.md': text })]);
const toolNames = ({ tools }) => tools.map((one) => one.name ?? one);

test('F41: prose that is not YAML loads as plain text, a bad file is reported, and the good ones load', async () => {
  const headers = {
    bad: 'description: Fine\nmetadata:\n  a: 1\n b: [',
    bracket: 'description: [Beta] Reviews code',
    colon: 'description: Use when: the user asks',
    good: 'description: Plain',
  };
  const files = (pathOf) => Object.fromEntries(Object.entries(headers).map(([k, v]) => [pathOf(k), markdown(v)]));
  const { skills, problems: skillProblems } = await loadSkills([folderWith(files((name) => `${name}/SKILL.md`))]);
  const { agents, problems: agentProblems } = await agentsIn(files((name) => `${name}.md`));

  for (const loaded of [skills, agents])
    expect(loaded.map((one) => one.description)).toEqual(['[Beta] Reviews code', 'Use when: the user asks', 'Plain']);
  for (const problems of [skillProblems, agentProblems])
    expect(problems.map(describeProblem)).toEqual([expect.stringMatching(/bad.*\.md:5: error: .*not valid YAML/)]);
});

describe('a file reads the same when it is saved', () => {
  const clean = markdown('name: one\ndescription: |\n  Café: 日本語\n  second line', '# Title\n\n---\n\nText.');
  test.each(
    Object.entries({
      'with CRLF': clean.replaceAll('\n', '\r\n'),
      'with CR': clean.replaceAll('\n', '\r'),
      'with a byte-order mark': `\uFEFF${clean}`,
      'as UTF-16LE': Buffer.from(`\uFEFF${clean}`, 'utf16le'),
      'as UTF-16BE': Buffer.from(`\uFEFF${clean}`, 'utf16le').swap16(),
      'with blank lines around it': `\n\n${clean}\n\n`,
      'with no last line break': clean.trimEnd(),
      'with spaces after the fences': clean.replace('---', '--- ').replace('line\n---', 'line\n---\t'),
      'with capitals in its keys': clean.replace('description', 'Description'),
    }),
  )('%s', async (_how, saved) => {
    const expected = { name: 'one', description: 'Café: 日本語\nsecond line', instructions: '# Title\n\n---\n\nText.' };
    expect(await skillWith(saved)).toMatchObject({ skills: [expected], problems: [] });
    expect(await agentsIn({ 'one.md': saved })).toMatchObject({ agents: [expected], problems: [] });
    const { files } = await loadAgentsMd({ root: folderWith({ 'AGENTS.md': saved }) });
    expect(files[0].text).toContain('Café: 日本語\n  second line');
  });
});

describe('front matter', () => {
  test.each([
    ['Use when: a\n  and: b', 'Use when: a and: b'],
    ['"Quoted" and more', '"Quoted" and more'],
    ['*Bold* claim', '*Bold* claim'],
    ['`code` first', '`code` first'],
    ['!important thing', '!important thing'],
    ['1.10', '1.10'],
    ['Pasted\nlicense:\u00A0MIT', 'Pasted'],
    ['Text # a comment', 'Text'],
  ])('reads %j as text', async (typed, description) => {
    expect(await skillWith(markdown(`description: ${typed}`))).toMatchObject({
      skills: [{ description }],
      problems: [],
    });
  });

  test('keeps whatever a YAML library wrote', async () => {
    const root = folderWith();
    const unit = fc.constantFrom(...'ab :#[]{}"\'*&!|>-\né'.split(''), '\n---\n', '\nkey: ');
    const descriptions = fc.string({ unit }).map((text) => `${text}.`.trim());
    await fc.assert(
      fc.asyncProperty(descriptions, async (description) => {
        write(root, { 'one/SKILL.md': markdown(stringify({ description })) });
        expect(await loadSkills([root])).toMatchObject({ skills: [{ description }], problems: [] });
      }),
      { seed: 41, numRuns: 80 },
    );
  });

  test('warns where a # cuts prose short', async () => {
    const { problems } = await skillWith(markdown('description: Fixes bug #12 quickly'));
    expect(problems).toMatchObject([{ severity: 'warning', line: 2, message: expect.stringContaining('#12 quickly') }]);
  });

  const aliases = Array.from({ length: 9 }, (_, n) => `  a${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]`).join('\n');
  test.each([
    ['no front matter', '# Title', 1, /must begin with front matter/],
    ['no closing fence', '---\ndescription: x\n', 1, /no closing line/],
    ['no description', markdown('name: one'), 1, /description: It is missing/],
    ['a list for text', `\n${markdown('license: a: b\n  c\ndescription: [a, b]')}`, 5, /description: .*string/],
    ['a key twice', markdown('description: a\nDescription: b'), 3, /given twice/],
    ['a legacy encoding', Buffer.from(markdown('description: Café'), 'latin1'), undefined, /Save it with the UTF-8/],
    ['too many bytes', markdown('description: a', 'x'.repeat(2 ** 20)), undefined, /the limit is 1048576/],
    ['a huge header', markdown(`description: ${'['.repeat(40_000)}`), 1, /longer than 32768/],
    ['aliases that explode', markdown(`description: a\nmetadata:\n  a0: &a0 x\n${aliases}`), undefined, /alias/],
    ['a value that holds itself', markdown('description: a\nmetadata: &m\n  self: *m'), undefined, /circular/],
  ])('reports %s', async (_what, text, line, message) => {
    const problem = { severity: 'error', line, message: expect.stringMatching(message) };
    expect(await skillWith(text)).toMatchObject({ skills: [], problems: [problem] });
  });
});

describe('skill folders', () => {
  test('are found below groups and through links, once each, and the earlier folder wins', async () => {
    const home = folderWith({ 'a/SKILL.md': markdown('description: Home'), 'b/SKILL.md': markdown('description: B') });
    const project = folderWith({
      'group/a/skill.md': markdown('description: Project\nallowed-tools: Bash(git log:*) Read'),
      'group/a/examples/SKILL.md': 'Only an example.',
      'node_modules/c/SKILL.md': markdown('description: C'),
    });
    symlinkSync(join(home, 'b'), join(project, 'b'));
    symlinkSync(project, join(project, 'loop'));

    const { skills, problems } = await loadSkills([project, home, join(home, 'absent')]);
    expect(skills).toMatchObject([
      { name: 'b' },
      { description: 'Project', allowedTools: ['Bash(git log:*)', 'Read'] },
    ]);
    expect(problems.map(describeProblem)).toEqual([
      expect.stringMatching(/absent: warning: There is no such folder/),
      expect.stringMatching(/overridden by .*skill\.md/),
    ]);
  });

  test('load under a name that the format forbids, with a warning', async () => {
    expect(await skillWith(markdown('description: x\nname: My Skill'))).toMatchObject({
      skills: [{ name: 'My Skill' }],
      problems: [{ severity: 'warning', line: 3 }],
    });
  });
});

describe('agent files', () => {
  test.each([
    ['tools: Read, Bash', ['read', 'shell']],
    ['tools: [search]', ['search']],
    ['tools:\n  - read\n  - read', ['read']],
    ['tools:', []],
    ['disallowed-tools: shell', ['read', 'search']],
    ['', ['read', 'shell', 'search']],
  ])('choose among the tools with %j', async (line, expected) => {
    const { agents } = await agentsIn({ 'a.md': markdown(`description: x\n${line}`), 'README.md': 'Notes.' });
    expect(agents.map(toolNames)).toEqual([expected]);
  });

  test('set the model and settings, within the limits of the host', async () => {
    const { agents, problems } = await agentsIn(
      {
        'a.md': markdown('description: x\nmodel: Sonnet\nmax_turns: 3\ntemperature: 0\nversion: 1.10\ncolor: red'),
        'more/b.md': markdown('name: bee\ndescription: x\nmodel: inherit\nmaxTurns: 500'),
      },
      { base: { ...base, limits: { maxTurns: 10 } }, models: { sonnet: 'anthropic/big' } },
    );
    expect(agents).toMatchObject([
      { id: 'a', model: 'anthropic/big', version: '1.10', limits: { maxTurns: 3 }, settings: { temperature: 0 } },
      { id: 'bee', model: 'openai/small', limits: { maxTurns: 10 } },
    ]);
    expect(problems).toMatchObject([{ severity: 'warning', line: 7, message: expect.stringContaining('"color"') }]);
  });

  test.each([
    ['tools: write', 'no tool "write". The tools are: read, shell, search.'],
    ['disallowedTools: shel', 'no tool "shel"'],
    ['tools: Bash(git:*)', 'no tool "Bash(git:*)"'],
    ['model: opus', '"opus" is unknown'],
    ['maxTurns: many', 'maxTurns: '],
  ])('are left out for %j', async (line, message) => {
    expect(await agentsIn({ 'a.md': markdown(`description: x\n${line}`) })).toMatchObject({
      agents: [],
      problems: [{ severity: 'error', line: 3, message: expect.stringContaining(message) }],
    });
  });
});

describe('AGENTS.md', () => {
  test('is read from the root down to the working folder, and nowhere else', async () => {
    const names = ['AGENTS.md', 'repo/AGENTS.md', 'repo/a/b/agents.md', 'repo/a/b/c/AGENTS.md', 'repo/z/AGENTS.md'];
    const top = folderWith(Object.fromEntries(names.map((name) => [name, name])));
    const root = join(top, 'repo');
    symlinkSync(join(top, 'AGENTS.md'), join(root, 'a/AGENTS.md'));

    const { files, problems } = await loadAgentsMd({ root, cwd: 'a/b' });
    expect(files.map(({ text }) => text)).toEqual(['repo/AGENTS.md', 'repo/a/b/agents.md']);
    expect(problems).toMatchObject([{ severity: 'error', message: 'It links to a file outside the root.' }]);
    await expect(loadAgentsMd({ root, cwd: '..' })).rejects.toThrow(/outside the root/);
  });
});

test.for(['allowed-tools', 'blockedTools', 'tool'])(
  'an agent that limits its tools by "%s" is refused',
  async (key) => {
    const { agents, problems } = await agentsIn({ 'a.md': markdown(`description: Reads\n${key}: read`) });
    expect(agents).toEqual([]);
    expect(problems).toMatchObject([{ severity: 'error', line: 3, message: expect.stringContaining('Use "tools"') }]);
  },
);

test.for([
  ['&c. and other endings', '&c. and other endings'],
  ['> 5 files at once', '> 5 files at once'],
  ['| as a separator', '| as a separator'],
  ['>- # folded\n  Two\n  lines', 'Two lines'],
  ['&text Shared\nlicense: *text', 'Shared'],
])('the description %j is read as %j', async ([typed, description]) => {
  const loaded = await loadSkills([folderWith({ 'a/SKILL.md': markdown(`description: ${typed}`) })]);
  expect(loaded).toMatchObject({ skills: [{ description }], problems: [] });
});
