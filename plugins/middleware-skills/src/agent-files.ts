import type { Dirent } from 'node:fs';
import { parse } from 'node:path';
import { type Agent, type AgentDefinition, defineAgent, type ModelRef, type ToolSource } from '@actoviq/core';
import * as z from 'zod';
import { findFiles, readEach, readText } from './files.ts';
import { type Markdown, displayName, names, optional, parseMarkdown, prose } from './front-matter.ts';
import { LineError, type Problem, Problems, type Warn } from './problems.ts';

export interface AgentFilesOptions<TContext = unknown> {
  /** Nothing else is scanned. Where two agents share a name, the earlier folder wins. */
  readonly folders: readonly string[];
  /** What each agent starts from. A file chooses among these `tools`, and can add none. */
  readonly base: Omit<AgentDefinition<TContext>, 'id' | 'instructions'>;
  /** Short names that files may give as their `model`, such as `sonnet`. */
  readonly models?: Readonly<Record<string, ModelRef>>;
}

const agentHeader = () =>
  z.object({
    name: optional(displayName()),
    description: prose(),
    version: optional(prose()),
    model: optional(prose()),
    tools: names().optional(),
    disallowedTools: names().optional(),
    maxTurns: optional(z.coerce.number().int().positive()),
    temperature: optional(z.coerce.number().min(0).max(2)),
  });

type AgentFile = Markdown<z.output<ReturnType<typeof agentHeader>>>;

const isDefinition = ({ name }: Dirent): boolean => /\.(md|markdown)$/i.test(name) && !/^(readme|agents)\./i.test(name);

function namesOf<TContext>(tool: ToolSource<TContext>): readonly string[] {
  if (typeof tool === 'string') return [tool];
  return [tool.name, ...(('aliases' in tool && tool.aliases) || [])];
}

function chooseTools<TContext>({ fields, lineOf }: AgentFile, offered: readonly ToolSource<TContext>[]) {
  // An unknown name is an error in both lists: ignoring one under `disallowedTools` might leave a tool switched on.
  const named = (key: 'tools' | 'disallowedTools') =>
    fields[key]?.flatMap((name) => {
      const matches = offered.filter((tool) => namesOf(tool).some((own) => own.toLowerCase() === name.toLowerCase()));
      if (matches.length > 0) return matches;
      const known = offered.map((tool) => namesOf(tool)[0]).join(', ') || 'none';
      throw new LineError(`${key}: There is no tool "${name}". The tools are: ${known}.`, lineOf(key));
    });
  const allowed = named('tools') ?? offered;
  const refused = named('disallowedTools') ?? [];
  return offered.filter((tool) => allowed.includes(tool) && !refused.includes(tool));
}

function chooseModel<TContext>({ fields, lineOf }: AgentFile, { base, models = {} }: AgentFilesOptions<TContext>) {
  const { model = 'inherit' } = fields;
  const choices = Object.entries({ inherit: base.model, ...models });
  const choice = choices.find(([name]) => name.toLowerCase() === model.toLowerCase());
  if (choice) return choice[1];
  if (/^[^\s/]+\/\S+$/.test(model)) return model;
  const known = choices.map(([name]) => name).join(', ');
  throw new LineError(`model: "${model}" is unknown. Give "provider/id", or one of: ${known}.`, lineOf('model'));
}

function toAgent<TContext>(path: string, file: AgentFile, options: AgentFilesOptions<TContext>): Agent<TContext> {
  const { base } = options;
  const { name = parse(path).name, description, version = base.version, maxTurns, temperature } = file.fields;
  return defineAgent({
    ...base,
    id: name,
    name,
    description,
    version,
    instructions: file.body,
    model: chooseModel(file, options),
    tools: chooseTools(file, base.tools ?? []),
    ...(maxTurns && { limits: { ...base.limits, maxTurns: Math.min(maxTurns, base.limits?.maxTurns ?? Infinity) } }),
    ...(temperature !== undefined && { settings: { ...base.settings, temperature } }),
  });
}

/** Makes an agent of each Markdown file in or under the folders. */
export async function loadAgents<TContext = unknown>(
  options: AgentFilesOptions<TContext>,
): Promise<{ agents: Agent<TContext>[]; problems: Problem[] }> {
  const problems = new Problems();
  const header = agentHeader();
  const search = { pick: (entries: Dirent[]) => entries.filter(isDefinition), descend: true };
  const paths = await findFiles(options.folders, search, problems);

  async function read(path: string, warn: Warn): Promise<Agent<TContext>> {
    const file = parseMarkdown(await readText(path), header, warn);
    for (const key of file.otherKeys) {
      const lead = `"${key}" is no setting of an agent`;
      // Ignoring a key such as `allowed-tools` would give the agent every tool that its author meant to withhold.
      if (/tool/i.test(key)) throw new LineError(`${lead}. Use "tools" or "disallowedTools".`, file.lineOf(key));
      warn(`${lead}, and is ignored.`, file.lineOf(key));
    }
    return toAgent(path, file, options);
  }
  return { agents: await readEach(paths, read, ({ id }) => id, problems), problems: problems.list };
}
