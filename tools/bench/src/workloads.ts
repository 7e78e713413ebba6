import type { Sample } from './sample/meter.ts';
import type { Load } from './sample/worker.ts';
import type { SubjectName } from './subjects.ts';

/** A bound on a subject's figure: on its ratio to a peer's, or else on the figure itself. */
export interface Target {
  readonly subject: SubjectName;
  readonly peer?: SubjectName;
  readonly is: '≤' | '<' | '≥';
  readonly bound: number;
}

export interface Figure {
  readonly label: string;
  readonly read: (sample: Sample) => number | undefined;
  readonly targets?: readonly Target[];
}

export interface Workload {
  readonly name: string;
  readonly title: string;
  /** Absent where the subject is bundled rather than timed. */
  readonly load?: Load;
  readonly figures: readonly Figure[];
}

export const MAX_FETCH_AGENT_KB = 30;
export const MAX_CONTRACTS_KB = 2;

const againstPi = (is: Target['is'], bound: number, subject: SubjectName = 'actoviq'): Target => ({
  subject,
  peer: 'pi',
  is,
  bound,
});

const perTurn = (...targets: Target[]): Figure => ({
  label: 'µs per turn',
  read: ({ cpuMs, units }) => (cpuMs * 1000) / units,
  targets,
});

const deltaRate = (...targets: Target[]): Figure => ({
  label: 'thousand deltas/s',
  read: ({ cpuMs, units }) => units / cpuMs,
  targets,
});

const startTime = (...targets: Target[]): Figure => ({ label: 'ms', read: ({ cpuMs }) => cpuMs, targets });

const cold = { turns: 1, deltas: 3, runs: 1 };
const loop = { deltas: 1, warmUp: { runs: 200, turns: 10 } };
const stream = { turns: 0, deltas: 200_000, runs: 1, warmUp: { runs: 1, deltas: 1000 } };
const durable = { durable: true, deltas: 1, resultBytes: 1024, warmUp: { runs: 1, turns: 10 } };

export const WORKLOADS: readonly Workload[] = [
  {
    name: 'w3-10',
    title: 'Runs of 10 tool turns',
    load: { ...loop, turns: 10, runs: 2000, enoughMs: 1500 },
    figures: [perTurn(againstPi('≤', 0.5))],
  },
  {
    name: 'w3-1000',
    title: 'Runs of 1,000 tool turns',
    load: { ...loop, turns: 1000, runs: 5, enoughMs: 500 },
    figures: [perTurn(againstPi('≤', 0.4))],
  },
  {
    name: 'w3-http',
    title: 'A run of 1,000 tool turns over Responses',
    load: { turns: 1000, deltas: 1, runs: 1, api: 'responses', warmUp: { runs: 20, turns: 10 } },
    figures: [perTurn()],
  },
  { name: 'w4', title: 'Streaming in process', load: stream, figures: [deltaRate(againstPi('≥', 1.5))] },
  {
    name: 'w4b',
    title: 'Streaming over Responses',
    load: { ...stream, api: 'responses' },
    figures: [deltaRate(againstPi('≥', 2.5), againstPi('≥', 2.5, 'actoviq-client'))],
  },
  {
    name: 'w4b-chat',
    title: 'Streaming over Chat Completions',
    load: { ...stream, api: 'chat' },
    figures: [deltaRate()],
  },
  {
    name: 'w5',
    title: '1,000 concurrent runs',
    load: { turns: 5, deltas: 1, runs: 1000, concurrent: true, latencyMs: 20, warmUp: { runs: 1 } },
    figures: [
      { label: 's', read: ({ cpuMs }) => cpuMs / 1000, targets: [againstPi('≤', 0.5)] },
      { label: 'peak MB', read: ({ peakMb }) => peakMb, targets: [againstPi('≤', 0.75)] },
    ],
  },
  { name: 'w1', title: 'Cold start', load: cold, figures: [startTime(againstPi('≤', 0.25))] },
  {
    name: 'w1b',
    title: 'Cold start with the OpenAI provider',
    load: { ...cold, api: 'responses' },
    figures: [startTime(againstPi('≤', 0.4), againstPi('<', 1, 'actoviq-client'))],
  },
  {
    name: 'w2',
    title: 'One-tool agent, bundled',
    figures: [
      {
        label: 'gzip KB',
        read: ({ gzipKb }) => gzipKb,
        targets: [{ subject: 'actoviq', is: '≤', bound: MAX_FETCH_AGENT_KB }],
      },
    ],
  },
  {
    name: 'w6',
    title: '200 turns on SQLite',
    load: { ...durable, turns: 200, runs: 1 },
    figures: [
      {
        label: 'ms per turn',
        read: ({ cpuMs, units }) => cpuMs / units,
        targets: [{ subject: 'actoviq', peer: 'langchain', is: '≤', bound: 0.1 }],
      },
      { label: 'ms per turn, wall', read: ({ wallMs, units }) => wallMs / units },
      { label: 'MB on disk', read: ({ diskMb }) => diskMb, targets: [{ subject: 'actoviq', is: '≤', bound: 1 }] },
    ],
  },
  {
    name: 'w6-concurrent',
    title: '100 concurrent runs on SQLite',
    load: { ...durable, turns: 10, runs: 100, concurrent: true },
    figures: [
      {
        label: 'turns/s, wall',
        read: ({ wallMs, units }) => (units * 1000) / wallMs,
        targets: [{ subject: 'actoviq', peer: 'langchain', is: '≥', bound: 20 }],
      },
    ],
  },
];
