import { join, posix } from 'node:path';
import { defineMiddleware, defineTool, type Middleware, type RunContext } from '@actoviq/core';
import * as z from 'zod';
import { MAX_FILE_BYTES, readBytes, toText } from './files.ts';
import { type PerRun, pin, valueFor } from './pin.ts';
import { loadSkills, sha256, type Skill } from './skill-files.ts';

export interface SkillsOptions<TContext = unknown> {
  /** Nothing else is scanned. Where two skills share a name, the earlier folder wins. */
  readonly folders: PerRun<readonly string[], TContext>;
}

function catalogue(offered: readonly Skill[]): string {
  if (offered.length === 0) return '';
  return [
    '# Skills',
    'When a task fits one of these skills, call load_skill before you begin, and follow what it says.',
    ...offered.map(({ name, description }) => `- ${name}: ${description.replace(/\s+/g, ' ')}`),
  ].join('\n');
}

async function readBundled({ name, folder, files }: Skill, given: string): Promise<string> {
  const wanted = posix.normalize(given.replaceAll('\\', '/'));
  const file = files.find(({ path }) => path === wanted);
  if (!file) throw new Error(`Skill "${name}" has no file "${given}". load_skill lists its files.`);
  if (!file.digest) throw new Error(`"${file.path}" has more than ${MAX_FILE_BYTES} bytes, and cannot be read here.`);
  const bytes = await readBytes(join(folder, file.path));
  if (sha256(bytes) !== file.digest)
    throw new Error(`"${file.path}" has changed since this run began. A new run will see the new version.`);
  return toText(bytes);
}

/** Shows the model each skill's name and description, and lets it load the rest when it needs it. */
export function skills<TContext = unknown>({ folders }: SkillsOptions<TContext>): Middleware<TContext> {
  const pinned = pin({
    name: 'skills',
    place: (run: RunContext<TContext>) => valueFor(folders, run),
    async read(place) {
      const { skills: all, problems } = await loadSkills(place);
      return { value: all.filter((skill) => !skill.disableModelInvocation), problems };
    },
  });

  async function find(name: string, run: RunContext<TContext>): Promise<Skill> {
    const skill = (await pinned.get(run)).find((one) => one.name === name);
    if (!skill) throw new Error(`There is no skill "${name}". Use a name from the list of skills.`);
    return skill;
  }

  const tools = [
    defineTool({
      name: 'load_skill',
      description: "Load a skill's instructions, and the list of files that come with it.",
      input: z.object({ name: z.string() }),
      effect: 'read',
      async execute({ name }, run: RunContext<TContext>) {
        const { instructions, compatibility, folder, files } = await find(name, run);
        return { instructions, compatibility, folder, files: files.map(({ path }) => path) };
      },
    }),
    defineTool({
      name: 'read_skill_file',
      description: 'Read a text file that comes with a skill.',
      input: z.object({ name: z.string().describe("The skill's name"), path: z.string() }),
      effect: 'read',
      execute: async ({ name, path }, run: RunContext<TContext>) => readBundled(await find(name, run), path),
    }),
  ];

  return defineMiddleware({
    name: 'skills',
    sections: { skills: async (run) => catalogue(await pinned.get(run)) },
    tools: [{ name: 'skills', list: async (run) => ((await pinned.get(run)).length > 0 ? tools : []) }],
    wrapModelCall: pinned.wrapModelCall,
  });
}
