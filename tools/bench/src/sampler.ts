import { type ChildProcess, fork, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Job, Sample } from './sample/meter.ts';

const KILL_GRACE_MS = 20_000;

/** The whole environment of a measured process: nothing is inherited, and every exporter is off. */
const environment = (baseURL: string): NodeJS.ProcessEnv => ({
  NODE_ENV: 'production',
  DO_NOT_TRACK: '1',
  OTEL_SDK_DISABLED: 'true',
  OPENAI_AGENTS_DISABLE_TRACING: '1',
  MASTRA_TELEMETRY_DISABLED: '1',
  MASTRA_OFFLINE: '1',
  MASTRA_AUTO_REFRESH_PROVIDERS: 'false',
  LANGSMITH_TRACING: 'false',
  LANGCHAIN_TRACING_V2: 'false',
  OPENAI_BASE_URL: baseURL,
});

/** Runs fresh processes, one at a time, beside a mock server that has a process of its own. */
export class Sampler {
  readonly #server: ChildProcess;
  readonly #baseURL: string;
  readonly #limitMs: number;

  static async start(limitMs: number): Promise<Sampler> {
    const server = fork(join(import.meta.dirname, 'mock/server.ts'));
    const [baseURL] = (await once(server, 'message')) as [string];
    return new Sampler(server, baseURL, limitMs);
  }

  private constructor(server: ChildProcess, baseURL: string, limitMs: number) {
    this.#server = server;
    this.#baseURL = baseURL;
    this.#limitMs = limitMs;
  }

  /** Returns the last line that the process printed. */
  node(args: readonly string[], input?: string): string {
    const { status, error, signal, stdout, stderr } = spawnSync(process.execPath, args, {
      input,
      env: environment(this.#baseURL),
      encoding: 'utf8',
      timeout: this.#limitMs + KILL_GRACE_MS,
      killSignal: 'SIGKILL',
    });
    if (status !== 0) throw error ?? new Error(stderr.slice(-2000) || `The process ended with ${signal ?? status}.`);
    return stdout.split('\n').at(-2) ?? '';
  }

  sample(args: readonly string[], task: unknown, profile?: string): Sample {
    const directory = mkdtempSync(join(tmpdir(), 'actoviq-bench-'));
    const job: Job<unknown> = { task, directory, profile, baseURL: this.#baseURL, limitMs: this.#limitMs };
    try {
      return JSON.parse(this.node([...args, JSON.stringify(job)])) as Sample;
    } finally {
      rmSync(directory, { recursive: true });
    }
  }

  /** What Node spends on starting, before it loads any module. */
  emptyProcessCpuMs(): number {
    const printed = this.node(['--eval', String.raw`fs.writeSync(1, JSON.stringify(process.cpuUsage()) + '\n')`]);
    const { user, system } = JSON.parse(printed) as NodeJS.CpuUsage;
    return (user + system) / 1000;
  }

  close(): void {
    this.#server.disconnect();
  }
}
