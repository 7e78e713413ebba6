// Built-ins are fetched rather than imported, which would add their module wrappers to every cold start.
const fs = process.getBuiltinModule('node:fs');

/** What one fresh process reports. */
export interface Sample {
  readonly cpuMs: number;
  readonly wallMs: number;
  /** How much work was done: tool turns, deltas or items. */
  readonly units: number;
  readonly peakMb?: number;
  /** Heap that a full collection could not free. */
  readonly liveMb?: number;
  readonly diskMb?: number;
  readonly gzipKb?: number;
  /** The time limit cut the work short. */
  readonly unfinished?: boolean;
}

/** What a fresh process is told, beside its task. */
export interface Job<TTask> {
  readonly task: TTask;
  /** An empty folder, deleted afterwards. */
  readonly directory: string;
  readonly baseURL: string;
  readonly limitMs: number;
  /** Where to write a CPU profile of the timed part. */
  readonly profile?: string;
}

export const readJob = <TTask>(): Job<TTask> => JSON.parse(process.argv[2] ?? '') as Job<TTask>;

export function report(sample: Sample): never {
  fs.writeSync(1, `\n${JSON.stringify(sample)}\n`);
  process.exit();
}

/** Of all threads, so that garbage collection and compilation count. */
export function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

export type Elapsed = Pick<Sample, 'cpuMs' | 'wallMs'>;

export function stopwatch(): () => Elapsed {
  const cpuStart = cpuMs();
  const wallStart = process.uptime();
  return () => ({ cpuMs: cpuMs() - cpuStart, wallMs: (process.uptime() - wallStart) * 1000 });
}

export async function profiled<T>(file: string | undefined, work: () => Promise<T>): Promise<T> {
  if (!file) return work();
  const session = new (process.getBuiltinModule('node:inspector/promises').Session)();
  session.connect();
  await session.post('Profiler.enable');
  await session.post('Profiler.setSamplingInterval', { interval: 200 });
  await session.post('Profiler.start');
  const result = await work();
  const { profile } = await session.post('Profiler.stop');
  fs.writeFileSync(file, JSON.stringify(profile));
  return result;
}
