// One sample of one graph or team, in a process of its own.
import { pathToFileURL } from 'node:url';
import { profiled, readJob, report, stopwatch } from '../sample/meter.ts';
import { check, promptFor, Script } from '../sample/script.ts';
import { type Case, type Orchestrator, SHAPES } from './cases.ts';

export interface OrchestrationTask extends Case {
  readonly module: string;
}

const MEMBER_PLAN = { turns: 10, deltas: 1 };
/** Otherwise compiling would inflate the small size's figure, and hide growth. */
const MAX_WARM_UP = 1000;

const { task, directory, profile } = readJob<OrchestrationTask>();
const { orchestrator } = (await import(pathToFileURL(task.module).href)) as { orchestrator: Orchestrator };
const { shape } = task;

async function work(name: string, size: number): Promise<void> {
  const script = new Script(MEMBER_PLAN);
  const setup = { script, database: task.sqlite ? `${directory}/${name}.db` : undefined, defaults: task.defaults };
  const numbers = Array.from({ length: size }, (_none, at) => at);
  const results = await (shape === 'team'
    ? orchestrator.team(
        numbers.map((at) => promptFor(`${name}-${at}`, MEMBER_PLAN)),
        setup,
      )
    : orchestrator.graph(
        numbers.map((at) => SHAPES[shape](at, size)),
        setup,
      ));
  check('Results', results, size);
  check('Tool calls', script.toolCalls, shape === 'team' ? size * MEMBER_PLAN.turns : size);
}

await work('warm-up', Math.min(task.size, MAX_WARM_UP));
report(
  await profiled(profile, async () => {
    const elapsed = stopwatch();
    await work('timed', task.size);
    return { ...elapsed(), units: task.size };
  }),
);
