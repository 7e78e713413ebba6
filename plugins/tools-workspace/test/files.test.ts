import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { crashTest, scriptedModel } from '@actoviq/testing';
import { defineAgent, isResult } from '@actoviq/core';
import { describeTool } from '@actoviq/testing/conformance';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { plain, replaceText } from '../src/files/text.ts';
import { memoryWorkspace, workspaceTools } from '../src/index.ts';
import { call, folder, resultsOf } from './support.ts';

const read = (input = {}) => call('read_file', { path: 'a.txt', ...input });
const edit = (oldText, newText, replaceAll = false) =>
  call('edit_file', { path: 'a.txt', oldText, newText, replaceAll });

async function onFile(content, turns) {
  const workspace = folder({ 'a.txt': content });
  const file = join(workspace, 'a.txt');
  const results = await resultsOf(workspaceTools(), typeof turns === 'function' ? turns(file) : turns, { workspace });
  expect(readdirSync(workspace)).toEqual(['a.txt']);
  return { results, last: results.at(-1), text: readFileSync(file, 'utf8') };
}

describe('F38: an edit with LF endings, of a file with CRLF and a mark', () => {
  const file = '\uFEFFone\r\ntwo\r\nodd\none\r\ntwo\r\nend';

  it('makes a single replacement', async () => {
    const { text } = await onFile(file, [read(), edit('one\ntwo\nodd\n', '$& 1\nnew\ntwo\nodd\n')]);
    expect(text).toBe('\uFEFF$& 1\r\nnew\r\ntwo\r\nodd\none\r\ntwo\r\nend');
  });

  it('replaces all', async () => {
    const { text, last } = await onFile(file, [read(), edit('one\ntwo', '1\n2', true)]);
    expect(text).toBe('\uFEFF1\r\n2\r\nodd\n1\r\n2\r\nend');
    expect(last.output).toBe('Made 2 replacements in a.txt.');
  });

  it('gives, for any text, what the edit of a clean file gives', () => {
    const text = (minLength) =>
      fc.string({ unit: fc.constantFrom('a', 'b', '\n', '😀', '😁'), minLength, maxLength: 4 });
    const cases = [
      text(0),
      text(1),
      text(0),
      text(0),
      fc.constantFrom('\n', '\r\n', '\r'),
      fc.constantFrom('', '\uFEFF'),
    ];
    const property = fc.property(...cases, (before, wanted, after, replacement, ending, mark) => {
      fc.pre(wanted !== replacement);
      const clean = [before, wanted, after, '\n'].join('');
      const saved = (lines) => mark + lines.replaceAll('\n', ending);
      expect(plain(saved(clean))).toBe(clean);
      expect(replaceText(saved(clean), wanted, replacement, true)[0]).toBe(
        saved(clean.replaceAll(wanted, replacement)),
      );
    });
    fc.assert(property, { seed: 38, numRuns: 1000 });
  });
});

it('F39: two edits of one file in one turn are both in the result', async () => {
  const other = call('edit_file', { path: './a.txt', oldText: 'three', newText: '3' });
  expect((await onFile('one\ntwo\nthree\n', [read(), [edit('one', '1'), other]])).text).toBe('1\ntwo\n3\n');
});

describe('a change', () => {
  it.for([
    ['has not been read', [edit('aaa', 'b')]],
    ['has not been read', [call('write_file', { path: 'a.txt', content: '' })]],
    ['is not a file', [call('write_file', { path: 'new/', content: '' })]],
    ['not in the file', [read(), edit('x', 'y')]],
    ['more than once', [read(), edit('aa', 'b')]],
    ['must not be empty', [read(), edit('', 'b', true)]],
  ])('is refused with "%s"', async ([message, turns]) => {
    const { last, text } = await onFile('aaa', turns);
    expect([last.status, text]).toEqual(['error', 'aaa']);
    expect(JSON.stringify(last.output)).toContain(message);
  });

  it('needs another read once someone else has written', async () => {
    const { results, text } = await onFile('one', (file) => [
      read(),
      () => (writeFileSync(file, 'one two'), edit('one', '1')),
      read(),
      edit('one', '1'),
    ]);
    expect(JSON.stringify(results[1].output)).toContain('has changed since');
    expect(text).toBe('1 two');
  });

  it('of the whole file keeps its mark and endings', async () => {
    const { text } = await onFile('\uFEFFold\r\n', [read(), call('write_file', { path: 'a.txt', content: 'a\nb\n' })]);
    expect(text).toBe('\uFEFFa\r\nb\r\n');
  });

  it('is made once, wherever the process dies', async () => {
    const turns = [read(), call('write_file', { path: 'a.txt', content: 'wx' }), edit('x', 'xy'), edit('y', 'yz')];
    const model = () =>
      scriptedModel(({ items }) => {
        const next = turns[items.filter(isResult).length];
        return next ? { calls: [next] } : 'Done.';
      });
    const { problems } = await crashTest({
      world: () => memoryWorkspace({ 'a.txt': 'x' }),
      agent: (workspace) => defineAgent({ id: 'coder', model: model(), tools: workspaceTools({ workspace }) }),
      input: 'Go.',
      effects: (workspace) => workspace.read('a.txt'),
    });
    expect(problems).toEqual([]);
  });
});

describe('read_file', () => {
  it('pages by lines, and by size', async () => {
    const lines = Array.from({ length: 3000 }, (_, at) => `line ${at + 1} ${'.'.repeat(50)}`);
    const { results } = await onFile(lines.join('\r\n'), [
      [read(), read({ offset: 2999, limit: 1 }), read({ offset: 3001 })],
    ]);
    const [shown, next] = /(\d+)\tline \d+ \.+\n.*offset (\d+)/.exec(results[0].output).slice(1).map(Number);
    expect([next, results[0].output.length < 41_000]).toEqual([shown + 1, true]);
    expect(results[1].output).toBe(`2999\t${lines[2998]}\n[The file has 3000 lines. Go on with offset 3000.]`);
    expect(JSON.stringify(results[2].output)).toContain('ends at line 3000');
  });

  it('shows an image, known by its content', async () => {
    const png = Buffer.from('89504e470d0a1a0a0000', 'hex');
    const { last } = await onFile(png, [read()]);
    expect(last.content).toMatchObject([{ type: 'image', mediaType: 'image/png', data: png.toString('base64') }]);
  });

  it.for(['utf16le', 'latin1'])('says why it cannot show %s', async (encoding) => {
    expect(JSON.stringify((await onFile(Buffer.from('café', encoding), [read()])).last.output)).toContain('not UTF-8');
  });
});

it('lists, globs and greps', async () => {
  const workspace = memoryWorkspace({ 'src/a.ts': 'one\ntwo\none', 'b.md': 'one' });
  const calls = [
    call('list_folder', {}),
    call('glob', { pattern: '**', limit: 1 }),
    call('grep', { pattern: 'two', context: 1 }),
    call('grep', { pattern: 'one', filesOnly: true }),
    call('grep', { pattern: 'three' }),
  ];
  expect((await resultsOf(workspaceTools({ workspace }), [calls])).map(({ output }) => output)).toEqual([
    'b.md\nsrc/',
    'b.md\n[There is more. Narrow the request, or raise limit.]',
    'src/a.ts-1-one\nsrc/a.ts:2:two\nsrc/a.ts-3-one',
    'b.md\nsrc/a.ts',
    '[Nothing was found.]',
  ]);
});

it('never falls back on the current folder', async () => {
  const [result] = await resultsOf(workspaceTools(), [call('list_folder', {})]);
  expect(JSON.stringify(result.output)).toContain('There is no workspace');
});

for (const [name, input] of Object.entries({
  read_file: { path: 'a.txt' },
  write_file: { path: 'b.txt', content: 'new' },
  grep: { pattern: 'x' },
})) {
  describeTool(name, {
    world: () => memoryWorkspace({ 'a.txt': 'x' }),
    tool: (workspace) => workspaceTools({ workspace }).find((tool) => tool.name === name),
    input,
    invalidInputs: [{ ...input, path: '../up' }],
    effects: async (workspace) => (await workspace.grep({ pattern: '.', limit: 10 })).found,
  });
}
