// Times the grep and glob tools, called in a run, beside ripgrep itself doing the same search of 50,000 files.
import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { defineProgram } from '@actoviq/core';
import { createRuntime } from '@actoviq/core/runtime';
import { workspaceTools } from '@actoviq/tools-workspace';
import { rgPath } from '@vscode/ripgrep';
import { formatNumber, table } from '../markdown.ts';

const FILES = 50_000;
const SAMPLES = 11;
const TARGET = 1.5;
/** High enough that no case ends early: both sides give every result. */
const limit = 10_000;

const CASES = [
  { tool: 'grep', input: { pattern: 'rareNeedle' }, rg: ['-n', 'rareNeedle'] },
  { tool: 'grep', input: { pattern: 'common\\w+\\(' }, rg: ['-n', 'common\\w+\\('] },
  { tool: 'grep', input: { pattern: 'rareNeedle', glob: '*.md' }, rg: ['-n', '-g', '*.md', 'rareNeedle'] },
  { tool: 'glob', input: { pattern: '**/*.md' }, rg: ['--files', '-g', '**/*.md'] },
  { tool: 'glob', input: { pattern: '**/m7/*.{ts,md}' }, rg: ['--files', '-g', '**/m7/*.{ts,md}'] },
  { tool: 'glob', input: { pattern: 'p3/**' }, rg: ['--files', '-g', 'p3/**'] },
  { tool: 'glob', input: { pattern: 'f??7.ts' }, rg: ['--files', '-g', 'f??7.ts'] },
  { tool: 'glob', input: { pattern: '**/m[1-3]/*.ts' }, rg: ['--files', '-g', '**/m[1-3]/*.ts'] },
];

function fill(root: string): void {
  const body = Array.from({ length: 30 }, (_, at) => `export const value${at} = compute(${at}, 'some text');\n`).join(
    '',
  );
  for (let at = 0; at < FILES; at++) {
    const folder = join(root, `p${Math.floor(at / 1000)}`, `m${Math.floor(at / 25) % 40}`);
    if (at % 25 === 0) mkdirSync(folder, { recursive: true });
    const extra = (at % 1000 === 0 ? 'rareNeedle\n' : '') + (at % 10 === 3 ? 'commonCall();\n' : '');
    writeFileSync(join(folder, `f${at}.${at % 10 === 0 ? 'md' : 'ts'}`), body + extra);
  }
}

async function timed(search: () => Promise<string>, times: number[]): Promise<number> {
  const started = performance.now();
  const output = await search();
  times.push(performance.now() - started);
  return output.trimEnd().split('\n').length;
}

const median = (times: number[]): number => times.toSorted((a, b) => a - b)[times.length >> 1] ?? NaN;

const root = mkdtempSync(join(tmpdir(), 'actoviq-search-'));
const runtime = createRuntime({ limits: { maxToolResultChars: 10_000_000 } });
const tools = workspaceTools({ workspace: root });
const rows: string[][] = [];
try {
  fill(root);
  for (const { tool: name, input, rg } of CASES) {
    const tool = tools.find((one) => one.name === name);
    if (!tool) throw new Error(`There is no tool "${name}".`);
    const program = defineProgram({ id: name, run: (_input, ctx) => ctx.callTool('call', tool, { ...input, limit }) });
    const viaTool = async (): Promise<string> => String(await runtime.generate(program, undefined));
    const bare = async (): Promise<string> => (await promisify(execFile)(rgPath, [...rg, '.'], { cwd: root })).stdout;
    const ours: number[] = [];
    const theirs: number[] = [];
    let count = 0;
    for (let sample = 0; sample < SAMPLES; sample++) {
      count = await timed(bare, theirs);
      if (count !== (await timed(viaTool, ours))) throw new Error(`${name} and rg ${rg.join(' ')} disagree.`);
    }
    const ratio = median(ours) / median(theirs);
    if (ratio > TARGET) process.exitCode = 1;
    rows.push([
      `${name} ${Object.values(input).join(' in ')}`,
      ...[count, median(ours), median(theirs), ratio].map(formatNumber),
    ]);
  }
} finally {
  await runtime.close();
  rmSync(root, { recursive: true });
}
console.log(table(['Search', 'Results', 'Tool, ms', 'ripgrep, ms', `Ratio (target ${TARGET})`], rows));
