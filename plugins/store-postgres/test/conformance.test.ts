import { describeStore } from '@actoviq/testing/conformance';
import { postgres } from '../src/index.ts';
import { withPostgres } from './cluster.ts';

withPostgres((server) => describeStore('postgres', { create: () => postgres(server.fresh()) }));
