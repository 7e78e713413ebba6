// The outermost layer of a run: its program, and the hooks around it.
import type { Json } from '../contracts/json.ts';
import type { Program } from '../contracts/program.ts';
import type { ActoviqError } from '../errors.ts';
import type { Execution } from '../kernel/execution.ts';
import type { Pipeline } from '../kernel/pipeline.ts';
import { Task } from '../kernel/task.ts';
import { asActoviqError, messageOf } from '../util/failure.ts';
import { fromJson, toJson } from '../util/json.ts';
import { ignore } from '../util/promises.ts';
import { driveKnownDetached } from './child.ts';
import { Frame } from './frame.ts';
import { foldHooks, supervise } from './hooks.ts';
import { composite } from './operation.ts';
import { RunView } from './run-context.ts';

function topFrame(execution: Execution, task: Task, pipeline: Pipeline): Frame {
  return new Frame(execution, { task, prefix: '', pipeline, owner: '', delegating: false });
}

async function main(frame: Frame, program: Program): Promise<Json | undefined> {
  const { execution, pipeline } = frame;
  const { spec } = execution.state;
  const ctx = frame.context();
  if (execution.state.children.size > 0) driveKnownDetached(frame);
  // An agent's items are immutable, and in stored form already.
  let input = program.kind === 'agent' ? spec.input : fromJson(spec.input);
  if (program.prepare && !spec.append) input = await program.prepare(input, ctx);
  if (pipeline.stages.beforeRun.length > 0) {
    await composite(frame, '~beforeRun', (inner) => foldHooks(inner, 'beforeRun', input, (same) => same).then(ignore));
  }

  const output = await program.run(input, ctx);
  const stored = toJson(output, `The output of "${program.id}"`);
  if (pipeline.stages.afterRun.length > 0) {
    await foldHooks(frame, 'afterRun', output, (same) => same).catch((error: unknown) => {
      if (!frame.task.ended) execution.diagnose('hook_failed', messageOf(error));
    });
  }
  return stored;
}

/** Starts the program from the top. How it ends becomes the execution's ending. */
export function runProgram(execution: Execution): void {
  const { binding } = execution.driver;
  if (!binding) return;
  execution.begun = true;
  if (execution.replayEnd > 0) execution.replay.begin();
  execution.root
    .spawn((task) => main(topFrame(execution, task, binding.pipeline), binding.program))
    .then(
      (value) => execution.end({ type: 'run.completed', value }),
      (error: unknown) => execution.end({ type: 'run.failed', error: asActoviqError(error, 'program_failed') }),
    );
}

/** Shows `onError` hooks the error of a run that has ended. */
export async function reportError(execution: Execution, error: () => ActoviqError): Promise<void> {
  const { pipeline } = execution.driver.compiled(execution.state) ?? execution.host.catalog;
  for (const middleware of pipeline.stages.onError) {
    const frame = topFrame(execution, new Task(execution), pipeline);
    try {
      const what = `The onError hook of "${middleware.name}"`;
      await supervise(frame, what, (task) => middleware.onError?.(error(), new RunView(execution, task)));
    } catch (failure) {
      execution.diagnose('hook_failed', messageOf(failure));
    }
  }
}
