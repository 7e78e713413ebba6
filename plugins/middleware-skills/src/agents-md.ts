import { realpath } from 'node:fs/promises';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import { ActoviqError, defineMiddleware, type Middleware, type RunContext } from '@actoviq/core';
import { listFolder, pathOf, readText } from './files.ts';
import { type PerRun, pin, valueFor } from './pin.ts';
import { type Problem, Problems } from './problems.ts';

export interface AgentsMdOptions<TContext = unknown> {
  /** The project's top folder. Nothing outside it is read. */
  readonly root: PerRun<string, TContext>;
  /** The folder in which the agent works, absolute or from `root`. Defaults to `root`. */
  readonly cwd?: PerRun<string, TContext>;
}

export interface InstructionFile {
  /** From the root, with forward slashes. */
  readonly path: string;
  readonly text: string;
}

/** The folder names that lead from `root` to `path`, or nothing if it lies outside. */
function stepsTo(root: string, path: string): string[] | undefined {
  const route = relative(root, path);
  const steps = route.split(sep).filter(Boolean);
  return isAbsolute(route) || steps[0] === '..' ? undefined : steps;
}

async function readInside(root: string, path: string): Promise<string> {
  const real = await realpath(path);
  if (!stepsTo(await realpath(root), real)) throw new Error('It links to a file outside the root.');
  return (await readText(real)).trim();
}

/** Reads the `AGENTS.md` of each folder from `root` down to `cwd`, in that order. */
export async function loadAgentsMd(place: {
  readonly root: string;
  readonly cwd?: string;
}): Promise<{ files: InstructionFile[]; problems: Problem[] }> {
  const root = resolve(place.root);
  const steps = stepsTo(root, resolve(root, place.cwd ?? '.'));
  if (!steps) throw new ActoviqError('invalid_definition', `The cwd ${place.cwd} lies outside the root ${root}.`);
  const files: InstructionFile[] = [];
  const problems = new Problems();
  for (let depth = 0; depth <= steps.length; depth++) {
    const route = steps.slice(0, depth);
    const folder = join(root, ...route);
    const entries = await problems.attempt(folder, () => listFolder(folder));
    // Capitals sort first, so the proper spelling wins.
    const entry = entries?.find(({ name }) => name.toLowerCase() === 'agents.md');
    if (!entry) continue;
    const text = await problems.attempt(pathOf(entry), () => readInside(root, pathOf(entry)));
    if (text) files.push({ path: [...route, entry.name].join('/'), text });
  }
  return { files, problems: problems.list };
}

function passageOf(files: readonly InstructionFile[]): string {
  if (files.length === 0) return '';
  return [
    '# Project instructions\nWhere these files disagree, the later one holds. So does any AGENTS.md nearer to a file that you work on.',
    ...files.map(({ path, text }) => `## From ${path}\n\n${text}`),
  ].join('\n\n');
}

/** Adds a project's `AGENTS.md` files to the instructions. */
export function agentsMd<TContext = unknown>({ root, cwd = '.' }: AgentsMdOptions<TContext>): Middleware<TContext> {
  const pinned = pin({
    name: 'agents_md',
    place: (run: RunContext<TContext>) => ({ root: valueFor(root, run), cwd: valueFor(cwd, run) }),
    async read(place) {
      const { files, problems } = await loadAgentsMd(place);
      return { value: files, problems };
    },
  });
  return defineMiddleware({
    name: 'agents-md',
    sections: { 'agents-md': async (run) => passageOf(await pinned.get(run)) },
    wrapModelCall: pinned.wrapModelCall,
  });
}
