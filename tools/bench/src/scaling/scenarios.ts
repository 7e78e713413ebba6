/** The same job at two sizes, a factor of ten apart. */
export interface Scenario {
  readonly name: string;
  readonly title: string;
  readonly trial:
    | 'append'
    | 'load'
    | 'fork'
    | 'send'
    | 'resume'
    | 'http'
    | 'slowReader'
    | 'noReader'
    | 'tools'
    | 'middleware'
    | 'runs';
  readonly sizes: readonly [small: number, large: number];
  /** What a size counts. */
  readonly of: string;
  /** What the time is divided by. */
  readonly per: string;
  /** Each unit's own work grows with the size. */
  readonly unitGrows?: boolean;
  /** Whether the live heap is measured, and whether what it has to hold grows with the size. */
  readonly heap?: 'flat' | 'grows';
  readonly sqlite?: boolean;
}

const onBothStores = (scenario: Omit<Scenario, 'name'>): Scenario[] => [
  { ...scenario, name: scenario.trial, title: `${scenario.title}, in memory` },
  { ...scenario, name: `${scenario.trial}-sqlite`, title: `${scenario.title}, SQLite`, sqlite: true },
];

const session = { sizes: [10_000, 100_000], of: 'items', per: 'item' } as const;
const deltas = { sizes: [100_000, 1_000_000], of: 'deltas', per: 'delta', heap: 'grows' } as const;

export const SCENARIOS: readonly Scenario[] = [
  ...onBothStores({ ...session, trial: 'append', title: 'Append to a session', per: 'append' }),
  ...onBothStores({ ...session, trial: 'load', title: 'Load a session' }),
  ...onBothStores({ ...session, trial: 'fork', title: 'Fork a session' }),
  ...onBothStores({ ...session, trial: 'send', title: 'Answer in a session' }),
  ...onBothStores({ trial: 'resume', title: 'Resume a run', sizes: [1000, 10_000], of: 'turns', per: 'turn' }),
  {
    name: 'http',
    trial: 'http',
    title: 'One run over Responses',
    sizes: [100, 1000],
    of: 'turns',
    per: 'turn',
    unitGrows: true,
  },
  { ...deltas, name: 'slow-reader', trial: 'slowReader', title: 'Stream to a slow reader' },
  { ...deltas, name: 'no-reader', trial: 'noReader', title: 'Stream to no reader' },
  { name: 'tools', trial: 'tools', title: 'Many tools', sizes: [5, 50], of: 'tools', per: 'turn' },
  {
    name: 'middleware',
    trial: 'middleware',
    title: 'Many middleware',
    sizes: [1, 10],
    of: 'middleware',
    per: 'turn',
    unitGrows: true,
  },
  {
    name: 'runs',
    trial: 'runs',
    title: 'Many runs in one process',
    sizes: [10_000, 100_000],
    of: 'runs',
    per: 'run',
    heap: 'flat',
  },
];
