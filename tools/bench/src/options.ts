import { parseArgs } from 'node:util';
import type { Effort } from './cells.ts';
import { type Scenario, SCENARIOS } from './scaling/scenarios.ts';
import { type SubjectName, SUBJECTS } from './subjects.ts';
import { type Workload, WORKLOADS } from './workloads.ts';

export interface Options extends Effort {
  readonly workloads: readonly Workload[];
  readonly scenarios: readonly Scenario[];
  readonly subjects: readonly SubjectName[];
  readonly limitMs: number;
  readonly profile: boolean;
  readonly check: boolean;
  readonly save: boolean;
  readonly help: boolean;
}

const SUBJECT_NAMES = Object.keys(SUBJECTS) as SubjectName[];
const namesOf = (list: readonly { name: string }[]): string[] => list.map(({ name }) => name);
const GROUPS = new Map([
  ['peers', namesOf(WORKLOADS)],
  ['scaling', namesOf(SCENARIOS)],
]);

const EVERYTHING = { workloads: 'peers,scaling', subjects: SUBJECT_NAMES.join(), samples: '5' };
const QUICK = { workloads: 'w3-10,w3-1000,w4,w5,w1', subjects: 'actoviq,pi', samples: '3' };

export const USAGE = `Usage: pnpm bench [options]

  -w, --workloads a,b  Workloads, or the groups "peers" and "scaling" (default: both)
  -s, --subjects a,b   Whom to measure on the "peers" workloads (default: all)
  -n, --samples 5      Fresh processes for each figure; a cold start takes three times as many
  -q, --quick          Defaults to -w ${QUICK.workloads} -s ${QUICK.subjects} -n ${QUICK.samples}
      --budget 30      Seconds after which a figure takes no further sample
      --limit 60       Seconds after which a sample is stopped
      --profile        Also writes a CPU profile of Actoviq on each workload, and prints its top
      --check          Fails if a ratio or size is 10% worse than in baseline.json
      --save           Writes this run's ratios and sizes to baseline.json

peers:    ${namesOf(WORKLOADS).join(' ')}
scaling:  ${namesOf(SCENARIOS).join(' ')}
subjects: ${SUBJECT_NAMES.join(' ')}`;

function choose<T extends string>(flag: string, given: readonly string[], known: readonly T[]): T[] {
  const unknown = given.find((name) => !known.includes(name as T));
  if (unknown !== undefined) throw new Error(`--${flag} has no "${unknown}".`);
  return known.filter((name) => given.includes(name));
}

function count(flag: string, text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new Error(`--${flag} must be a whole number above 0, not "${text}".`);
  return Number(text);
}

const split = (list: string): string[] => list.split(',').map((name) => name.trim());

export function parseOptions(args: readonly string[]): Options {
  const { values } = parseArgs({
    args,
    options: {
      workloads: { type: 'string', short: 'w' },
      subjects: { type: 'string', short: 's' },
      samples: { type: 'string', short: 'n' },
      quick: { type: 'boolean', short: 'q' },
      budget: { type: 'string', default: '30' },
      limit: { type: 'string', default: '60' },
      profile: { type: 'boolean', default: false },
      check: { type: 'boolean', default: false },
      save: { type: 'boolean', default: false },
      help: { type: 'boolean', short: 'h', default: false },
    },
  });
  const { workloads, subjects, samples } = { ...(values.quick ? QUICK : EVERYTHING), ...values };
  const named = split(workloads).flatMap((name) => GROUPS.get(name) ?? name);
  const chosen = choose('workloads', named, [...GROUPS.values()].flat());
  return {
    workloads: WORKLOADS.filter(({ name }) => chosen.includes(name)),
    scenarios: SCENARIOS.filter(({ name }) => chosen.includes(name)),
    subjects: choose('subjects', split(subjects), SUBJECT_NAMES),
    samples: count('samples', samples),
    budgetMs: count('budget', values.budget) * 1000,
    limitMs: count('limit', values.limit) * 1000,
    profile: values.profile,
    check: values.check,
    save: values.save,
    help: values.help,
  };
}
