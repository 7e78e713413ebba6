import { writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mcp, readMcpConfig } from '../src/index.ts';
import { caller, drive, openRuntime, scratch } from './support/harness.ts';

const servers = {
  files: { command: 'npx', args: ['-y', 'café', '1.10'], env: { DEBUG: 'true' } },
  docs: { url: 'http://localhost/mcp', headers: { Authorization: 'Bearer abc' } },
};
const clean = JSON.stringify({ mcpServers: servers }, undefined, 2);

function save(content) {
  const path = join(scratch(), 'mcp.json');
  writeFileSync(path, content);
  return path;
}
const read = (content) => readMcpConfig(save(content), { env: { KEY: 'abc', EMPTY: '' } });

test.for(
  Object.entries({
    clean,
    'with a BOM and CRLF': `\uFEFF${clean.replaceAll('\n', '\r\n')}`,
    'as UTF-16LE': Buffer.from(`\uFEFF${clean}`, 'utf16le'),
    'as UTF-16BE': Buffer.from(`\uFEFF${clean}`, 'utf16le').swap16(),
    'with comments and trailing commas': `// Mine\n${clean.replace('"1.10"', '"1.10", /* pinned */')}`,
    'with bare numbers and flags': clean.replace('"1.10"', '1.10').replace('"true"', 'true'),
    'under "servers"': clean.replace('mcpServers', 'servers'),
    'under "mcp"': JSON.stringify({ other: 1, mcp: { servers } }),
    'with types and foreign fields': clean.replace(
      '"url"',
      '"type": "Streamable-HTTP", "trustHints": true, "cwd": null, "serverUrl"',
    ),
    'with a disabled server': clean.replace('"files"', '"off": { "command": "${UNSET}", "disabled": true }, "files"'),
    'with variables': clean.replace('abc', '${env:KEY}${EMPTY}').replace('localhost', '${HOST:-localhost}'),
  }),
)('a file reads the same %s', async ([, content]) => {
  expect(await read(content)).toEqual({ servers, problems: [] });
});

test('paths start from the file or from home, and lists of tools are kept', async () => {
  const path = save(
    JSON.stringify({
      mcpServers: { s: { command: '~/bin/s', cwd: 'data', includeTools: ['a'], disabledTools: ['b'] } },
    }),
  );
  expect((await readMcpConfig(path)).servers).toEqual({
    s: { command: `${homedir()}/bin/s`, cwd: join(dirname(path), 'data'), allowedTools: ['a'], blockedTools: ['b'] },
  });
});

test('a bad entry is reported with its place, to runs too, and the rest load', async () => {
  const config = await read(`{ "mcpServers": {
    "a": { "command": "x", "env": { "K": "\${UNSET}" } },
    "b": { "type": "sse", "url": "http://localhost/sse" },
    "c": { "command": "x", "args": "-y" },
    "d": { "url": "http://localhost", "headers": { "K": "\${input:key}" } },
    "e": {},
    "good": { "command": "x" } } }`);
  expect(Object.keys(config.servers)).toEqual(['good']);
  const signs = [
    /:2:10: .*"a".*UNSET/,
    /:3:10: .*"sse"/,
    /:4:10: .*args/,
    /:5:10: .*placeholder/,
    /:6:10: .*command or a url/,
  ];
  expect(config.problems).toEqual(signs.map((sign) => expect.stringMatching(sign)));
  expect((await drive(openRuntime(), caller(mcp({ ...config, servers: {} })))).diagnostics).toEqual(config.problems);
});

test.for([
  [String.raw`{ "mcpServers": { "a": { "command": "C:\Users" } } }`, 'backslash'],
  ['{ "mcpServers": {\n"a": {},\n"a": {} } }', ':3:1: "a" is given twice'],
  ['{ "mcpServers": {}, "servers": {} }', 'second list'],
  ['{ "mcpservers": {} }', 'Expected "mcpServers"'],
  [Buffer.from(clean, 'latin1'), 'Save the file as UTF-8'],
  ['['.repeat(100_000), 'nested'],
] as const)('a file that is unclear is refused (%#)', async ([content, sign]) => {
  await expect(read(content)).rejects.toMatchObject({ code: 'invalid_config', message: expect.stringContaining(sign) });
});

test('an empty file has no servers', async () => {
  expect(await read(' \n')).toEqual({ servers: {}, problems: [] });
});

test('any names and arguments come back as they were written', async () => {
  const word = fc.string({ unit: 'grapheme' }).filter((text) => !/\$\{|\uFFFD/.test(text));
  const entries = fc.dictionary(word, fc.record({ command: fc.constant('x'), args: fc.array(word) }));
  const path = save('');
  const property = fc.asyncProperty(entries, async (mcpServers) => {
    writeFileSync(path, JSON.stringify({ mcpServers }));
    expect((await readMcpConfig(path)).servers).toEqual(mcpServers);
  });
  await fc.assert(property, { seed: 7, numRuns: 50 });
});
