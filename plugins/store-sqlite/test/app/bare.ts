// Tries one run, and prints how it failed.
import { defineProgram } from '@actoviq/core';
import { createRuntime } from '@actoviq/core/runtime';
import { sqlite } from '../../src/index.ts';

const runtime = createRuntime({ store: sqlite({ path: process.argv[2] }) });
const { code, message } = await runtime.run(defineProgram({ id: 'idle', run() {} }), null).catch((error) => error);
await runtime.close();
const addons = process.report.getReport().sharedObjects.filter((file) => file.endsWith('.node'));
console.log(JSON.stringify({ code, message, addons }));
