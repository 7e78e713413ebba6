import { createHash } from 'node:crypto';
import { defineProgram, type Json, type Program, type ProgramContext } from '@actoviq/core';
import { checkScript, type Script, type ScriptOptions, type ScriptResult } from './options.ts';
import { playScript } from './turns.ts';

export interface ScriptDefinition<TContext = unknown>
  extends ScriptOptions<TContext>, Pick<Program<TContext>, 'id' | 'version' | 'middleware' | 'limits'> {}

/** The step is named after its source, so the kernel refuses to replay it with any other. */
function asStep<TContext>(ctx: ProgramContext<TContext>, key: string, script: Script<TContext>, input: unknown) {
  const name = `script ${createHash('sha256').update(script.source).digest('hex').slice(0, 16)}`;
  return ctx.operation(key, (step) => playScript(step.ctx, script, input), { effect: 'composite', name });
}

/** Runs a script as one step of a program, a workflow or a composite tool. */
export async function runScript<TContext>(
  ctx: ProgramContext<TContext>,
  key: string,
  options: ScriptOptions<NoInfer<TContext>> & { readonly input?: unknown },
): Promise<ScriptResult> {
  return asStep(ctx, key, checkScript(options), options.input);
}

/** Makes a script a program. The run's input is the script's `input`, and its output is what the script returns. */
export function defineScript<TContext = unknown>(
  definition: ScriptDefinition<TContext>,
): Program<TContext, unknown, Json | undefined> {
  const { id, version, middleware, limits } = definition;
  const script = checkScript(definition);
  const run = async (input: unknown, ctx: ProgramContext<TContext>): Promise<Json | undefined> => {
    const { result, logs } = await asStep(ctx, 'script', script, input);
    if (logs.length > 0) ctx.emit('logs', 'script.logs', logs);
    return result;
  };
  return defineProgram({ kind: 'script', id, version, middleware, limits, run });
}
