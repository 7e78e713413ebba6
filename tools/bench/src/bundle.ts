import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import { BENCH, sourceOf } from './paths.ts';
import { check, DELTA, promptFor } from './sample/script.ts';
import type { Sampler } from './sampler.ts';
import type { SubjectName } from './subjects.ts';

/** Lets the CommonJS parts of a bundle load Node's built-ins. It is not counted. */
const REQUIRE = 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);';

function bundle(contents: string): string {
  const { outputFiles } = buildSync({
    stdin: { contents, resolveDir: BENCH },
    bundle: true,
    minify: true,
    format: 'esm',
    platform: 'node',
    write: false,
    logLevel: 'error',
  });
  return outputFiles.map(({ text }) => text).join('');
}

const gzipKb = (code: string): number => gzipSync(code, { level: 9 }).length / 1000;

/** Everything that `@actoviq/core` exports. */
export const contractsGzipKb = (): number => gzipKb(bundle(`export * from '@actoviq/core';`));

/** The bundle must also work: it calls its tool, and prints the mock server's answer. */
export function agentGzipKb(subject: SubjectName, sampler: Sampler): number {
  const program = JSON.stringify(sourceOf(subject, 'bundled'));
  const code = bundle(`import { ask } from ${program};
    console.log(await ask(process.env.OPENAI_BASE_URL, process.argv[2]));
    process.exit();`);
  const plan = { turns: 1, deltas: 3 };
  const answer = sampler.node(['--input-type=module', '-', promptFor('bundled', plan)], REQUIRE + code);
  check(`The answer of the bundled ${subject} agent`, answer, DELTA.repeat(plan.deltas));
  return gzipKb(code);
}
