import { defineTool, jsonSchema, type ScriptSandbox, type Tool } from '@actoviq/core';
import { checkCapabilities, demandSandbox, type ScriptCapabilities, type ScriptResult } from './options.ts';
import { comment, propertyName, Types } from './signatures.ts';
import { playScript } from './turns.ts';

export interface CodeModeOptions<TContext = unknown> extends ScriptCapabilities<TContext> {
  /** A model's script is never trusted. */
  readonly sandbox: ScriptSandbox;
  /** Defaults to `run_script`. */
  readonly name?: string;
  /** Whether a person must approve each script before it starts. Its calls need their own approvals either way. */
  readonly requiresApproval?: boolean;
}

const GUIDE = `Runs a script, to make several calls in one go or to compute over their results.
Write the body of an async function in plain JavaScript, with no type annotations. Await every call; Promise.all runs calls together. You see only what the script returns, which must be JSON, and what it gives to console.log.
A call that fails throws an Error with a code and a message. There are no imports, timers, files or network, and nothing is kept between scripts. These are its globals:`;

const INPUT = {
  type: 'object',
  properties: { code: { type: 'string', description: 'The body of an async JavaScript function.' } },
  required: ['code'],
  additionalProperties: false,
};

function declare(name: string, members: readonly string[]): string[] {
  return members.length > 0 ? [`declare const ${name}: {`, ...members.map((member) => `  ${member};`), '};'] : [];
}

function describe<TContext>({ tools = [], agents = [] }: ScriptCapabilities<TContext>): string {
  const types = new Types();
  const method = (name: string, description: string | undefined, input: string, output: string): string =>
    `${comment(description)}${propertyName(name)}(input: ${input}): Promise<${output}>`;
  const toolMethods = tools.map(({ name, description, input, output }) =>
    method(name, description, types.ofInput(input, `The input of tool "${name}"`), types.ofOutput(output)),
  );
  const agentMethods = agents.map((agent) =>
    'run' in agent
      ? method(agent.id, undefined, 'unknown', 'unknown')
      : method(agent.id, agent.description, 'string', agent.output ? types.ofOutput(agent.output) : 'string'),
  );
  const sleep = 'declare function sleep(ms: number): Promise<void>;';
  const globals = [...declare('tools', toolMethods), ...declare('agents', agentMethods), sleep];
  return [GUIDE, '', ...types.declarations, ...globals].join('\n');
}

/** Models often put code in a Markdown fence. Its first line is left blank, so that line numbers stay true. */
const unfenced = (code: string): string => /^\s*```\w*\r?(\n[^]*)```$/.exec(code.trimEnd())?.[1] ?? code;

/** A tool through which a model writes a script that calls other tools. */
export function codeMode<TContext = unknown>(
  options: CodeModeOptions<TContext>,
): Tool<TContext, { code: string }, Partial<ScriptResult>> {
  const { name = 'run_script', requiresApproval } = options;
  const host = demandSandbox(options.sandbox);
  const capabilities = checkCapabilities(options);
  return defineTool({
    name,
    description: describe(options),
    input: jsonSchema<{ code: string }>(INPUT, (value) => {
      const { code } = Object(value) as { code?: unknown };
      return typeof code === 'string'
        ? { value: { code } }
        : { issues: [{ path: ['code'], message: 'Give a string.' }] };
    }),
    effect: 'composite',
    requiresApproval,
    async execute({ code }, { ctx }) {
      const { result, logs, failures } = await playScript(ctx, { ...capabilities, host, source: unfenced(code) }, null);
      return { result, ...(logs.length > 0 && { logs }), ...(failures.length > 0 && { failures }) };
    },
  });
}
