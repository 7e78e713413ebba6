import { describeStore } from '@actoviq/testing/conformance';
import { sqlite } from '../src/index.ts';
import { scratchPath } from './scratch.ts';

describeStore('sqlite', { create: () => sqlite({ path: scratchPath() }) });
