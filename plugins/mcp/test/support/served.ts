import { defineTool } from '@actoviq/core';
import { createRuntime } from '@actoviq/core/runtime';
import * as z from 'zod';
import { serveStdio } from '../../src/server-node.ts';
import { mcpServer } from '../../src/server.ts';

const input = z.object({});
const tools = [
  defineTool({ name: 'pid', description: 'Tell the process id.', input, execute: () => ({ pid: process.pid }) }),
  defineTool({ name: 'die', description: 'End the process.', input, execute: () => process.exit(1) }),
];
const runtime = createRuntime();
await serveStdio(mcpServer({ runtime, tools }));
await runtime.close();
