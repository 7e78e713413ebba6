import { createRuntime } from '@actoviq/core/runtime';
import { sqlite } from '@actoviq/store-sqlite';
import { createWorker } from '../../src/index.ts';
import { job, poison } from './jobs.ts';

const { path, leaseMs, schedule, ...options } = JSON.parse(process.argv[2]);
const runtime = createRuntime({ store: sqlite({ path }), agents: [job, poison], leaseMs });
createWorker(runtime, { ...options, schedules: schedule ? [{ ...schedule, agent: job }] : [] });
