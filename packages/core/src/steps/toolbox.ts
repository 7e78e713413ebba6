import { readArtifact } from '../agent/spill.ts';
import type { Awaitable } from '../contracts/json.ts';
import type { Toolbox } from '../contracts/program.ts';
import type { Policy } from '../contracts/run.ts';
import type { Tool, Toolset, ToolSource } from '../contracts/tool.ts';
import { ActoviqError } from '../errors.ts';
import type { Catalog } from '../kernel/catalog.ts';
import type { Frame } from './frame.ts';
import { supervise } from './hooks.ts';
import { RunView } from './run-context.ts';

const isTool = (source: Tool | Toolset): source is Tool => 'execute' in source;

function assemble(catalog: Catalog, tools: readonly Tool[]): Toolbox {
  const distinct = [...new Set(tools)];
  const byName = new Map<string, Tool>();
  for (const tool of distinct) {
    for (const name of [tool.name, ...(tool.aliases ?? [])]) {
      if (byName.has(name)) throw new ActoviqError('invalid_definition', `Two tools are named "${name}". Rename one.`);
      byName.set(name, tool);
    }
  }
  return { specs: distinct.filter(({ hidden }) => !hidden).map((tool) => catalog.spec(tool)), byName };
}

/** `read_artifact` only shows more of what an allowed tool has returned. */
export function isAllowed({ allowedTools }: Policy, tool: Tool<never> | undefined): boolean {
  return !allowedTools || tool === readArtifact || allowedTools.includes(tool?.name ?? '');
}

/** A tool that policy forbids keeps its name, so that a call to it is denied rather than not understood. */
function offered({ execution: { info } }: Frame, toolbox: Toolbox): Toolbox {
  if (!info.policy.allowedTools) return toolbox;
  return { ...toolbox, specs: toolbox.specs.filter(({ name }) => isAllowed(info.policy, toolbox.byName.get(name))) };
}

export function listTools(frame: Frame, sources: readonly ToolSource[]): Awaitable<Toolbox> {
  const { pipeline, execution } = frame;
  const { catalog } = execution.host;
  const known = pipeline.toolboxes.get(sources);
  if (known) return offered(frame, known);

  const all = [...sources, ...pipeline.tools].map((source) => catalog.toolSource(source));
  if (all.every(isTool)) {
    const toolbox = assemble(catalog, all);
    pipeline.toolboxes.set(sources, toolbox);
    return offered(frame, toolbox);
  }
  const lists = all.map(async (source) =>
    isTool(source)
      ? source
      : supervise(frame, `Toolset "${source.name}"`, (task) => source.list(new RunView(execution, task))),
  );
  return Promise.all(lists).then((tools) => offered(frame, assemble(catalog, tools.flat())));
}
