// One sample of one subject on one workload, in a process of its own.
import type { Adapter, BenchAgent, Endpoint } from './adapter.ts';
import { cpuMs, profiled, readJob, report, type Sample, stopwatch } from './meter.ts';
import { check, DELTA, type Plan, promptFor, Script } from './script.ts';

export interface Load extends Plan {
  readonly runs: number;
  /** Starts all the runs at once. */
  readonly concurrent?: boolean;
  /** Starts no further run once this much CPU time is spent. */
  readonly enoughMs?: number;
  readonly api?: Endpoint['api'];
  readonly durable?: boolean;
  /** Untimed runs that come first. Without them the sample is a cold start, and counts the whole process. */
  readonly warmUp?: Partial<Plan> & { readonly runs: number };
}

export interface WorkerTask {
  readonly adapterUrl: string;
  readonly load: Load;
}

const WARM_UP_LIMIT_MS = 3000;

const fs = process.getBuiltinModule('node:fs');
const { task, directory, baseURL, limitMs, profile } = readJob<WorkerTask>();
const { load } = task;

/** Runs an agent, and checks what it returns. */
class Runner {
  readonly script: Script;
  readonly database: string;
  readonly agent: BenchAgent;
  runs = 0;
  deltas = 0;
  onProgress?: () => void;

  constructor(script: Script, database: string, agent: BenchAgent) {
    this.script = script;
    this.database = database;
    this.agent = agent;
    script.onToolCall = () => this.onProgress?.();
  }

  async run(): Promise<void> {
    const { plan } = this.script;
    let streamed = 0;
    let deltas = 0;
    const text = await this.agent.run(promptFor(String(this.runs++), plan), (delta) => {
      streamed += delta.length;
      deltas++;
      if (++this.deltas % 1024 === 0) this.onProgress?.();
    });
    check('The final text', text, DELTA.repeat(plan.deltas));
    check('Streamed characters', streamed, text.length);
    check('Deltas', deltas, plan.deltas);
  }

  databaseFiles(): string[] {
    return [this.database, `${this.database}-wal`].filter((file) => fs.existsSync(file));
  }
}

async function createRunner(name: string, plan: Plan): Promise<Runner> {
  const { create } = (await import(task.adapterUrl)) as { create: Adapter };
  const script = new Script(plan);
  const database = `${directory}/${name}.db`;
  const http = load.api && { api: load.api, baseURL };
  return new Runner(script, database, await create({ script, http, database: load.durable ? database : undefined }));
}

async function warmUp({ runs, ...plan }: NonNullable<Load['warmUp']>): Promise<void> {
  const runner = await createRunner('warm-up', { ...load, ...plan });
  let savedMidRun = false;
  runner.script.onAnswer = () => {
    savedMidRun ||=
      !!load.durable && runner.databaseFiles().some((file) => fs.readFileSync(file).includes('result-7;'));
  };
  const end = cpuMs() + WARM_UP_LIMIT_MS;
  while (runner.runs < runs && cpuMs() < end) await runner.run();
  check('Tool results on disk before the answer', savedMidRun, !!load.durable);
  await new Promise(setImmediate);
}

async function measure(runner: Runner): Promise<Sample> {
  const elapsed = load.warmUp ? stopwatch() : () => ({ cpuMs: cpuMs(), wallMs: process.uptime() * 1000 });
  const sample = (): Sample => ({
    ...elapsed(),
    units: runner.script.toolCalls || runner.deltas,
    peakMb: process.resourceUsage().maxRSS / 1024,
  });
  // Not a timer: a run made only of microtasks would never let it fire.
  runner.onProgress = () => {
    if (process.uptime() * 1000 > limitMs) report({ ...sample(), unfinished: true });
  };
  if (load.concurrent) await Promise.all(Array.from({ length: load.runs }, () => runner.run()));
  else {
    do await runner.run();
    while (runner.runs < load.runs && elapsed().cpuMs < (load.enoughMs ?? Infinity));
  }
  check('Tool calls', runner.script.toolCalls, runner.runs * load.turns);
  return sample();
}

if (!load.warmUp) report(await profiled(profile, async () => measure(await createRunner('cold', load))));

await warmUp(load.warmUp);
const runner = await createRunner('timed', load);
const sample = await profiled(profile, () => measure(runner));
await runner.agent.close?.();
report({ ...sample, diskMb: runner.databaseFiles().reduce((sum, file) => sum + fs.statSync(file).size, 0) / 1e6 });
