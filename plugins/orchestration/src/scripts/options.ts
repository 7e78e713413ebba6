import { ActoviqError, type Agent, type Json, type Program, type ScriptSandbox, type Tool } from '@actoviq/core';
import { inProcess } from './in-process.ts';

/** All that a script can reach. */
export interface ScriptCapabilities<TContext = unknown> {
  /** Called as `tools.<name>(input)`. */
  readonly tools?: readonly Tool<TContext>[];
  /** Agents and workflows, called as `agents.<id>(input)`. Each call is a child run. */
  readonly agents?: readonly (Agent<TContext, unknown> | Program<TContext>)[];
  /** How many calls of tools, agents and `sleep` one script may make. Defaults to 1,000. */
  readonly maxCalls?: number;
}

export interface ScriptOptions<TContext = unknown> extends ScriptCapabilities<TContext> {
  /** The body of an async function, in JavaScript. */
  readonly source: string;
  /** Where an untrusted script runs. */
  readonly sandbox?: ScriptSandbox;
  /** Runs the script in this process, with no isolation and no limits. Only for code that you would import. */
  readonly trusted?: boolean;
}

export interface ScriptResult {
  readonly result?: Json;
  /** What it wrote to `console`. */
  readonly logs: readonly string[];
  /** The calls that failed, though the script went on. */
  readonly failures: readonly string[];
}

export interface Capabilities<TContext> {
  readonly tools: ReadonlyMap<string, Tool<TContext>>;
  readonly agents: ReadonlyMap<string, Agent<TContext, unknown> | Program<TContext>>;
  readonly maxCalls: number;
}

export interface Script<TContext> extends Capabilities<TContext> {
  readonly source: string;
  readonly host: ScriptSandbox;
}

const invalid = (message: string): ActoviqError => new ActoviqError('invalid_definition', message);

function index<T>(what: string, values: readonly T[], namesOf: (value: T) => readonly unknown[]): Map<string, T> {
  const byName = new Map<string, T>();
  for (const value of values) {
    for (const name of namesOf(value)) {
      if (typeof name !== 'string') throw invalid(`A script's ${what} must be values, not names or toolsets.`);
      if (byName.has(name)) throw invalid(`A script has two ${what} named "${name}". Rename one.`);
      byName.set(name, value);
    }
  }
  return byName;
}

export function checkCapabilities<TContext>(given: ScriptCapabilities<TContext>): Capabilities<TContext> {
  const { tools = [], agents = [], maxCalls = 1000 } = given;
  if (!Number.isInteger(maxCalls) || maxCalls < 0) throw invalid(`maxCalls must be a whole number, not ${maxCalls}.`);
  return {
    tools: index('tools', tools, (tool) => [tool.input && tool.name, ...(tool.aliases ?? [])]),
    agents: index('agents', agents, ({ id }) => [id]),
    maxCalls,
  };
}

export function demandSandbox(sandbox: ScriptSandbox | undefined): ScriptSandbox {
  if (typeof sandbox?.open === 'function') return sandbox;
  throw new ActoviqError(
    'sandbox_required',
    'An untrusted script needs a sandbox. Pass `sandbox: quickjs()`, from @actoviq/sandbox-quickjs.',
  );
}

export function checkScript<TContext>({
  source,
  sandbox,
  trusted,
  ...rest
}: ScriptOptions<TContext>): Script<TContext> {
  if (typeof source !== 'string') throw invalid('The source of a script must be a string. Read its file as UTF-8.');
  if (trusted === true && sandbox) throw invalid('A trusted script runs outside any sandbox. Pass one or the other.');
  return {
    ...checkCapabilities(rest),
    // Saving a file in another editor must not make it another script.
    source: source
      .trimEnd()
      .replace(/^\uFEFF/, '')
      .replaceAll('\r\n', '\n'),
    host: trusted === true ? inProcess : demandSandbox(sandbox),
  };
}
