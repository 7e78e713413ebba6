// The bodies that really go on the wire, written out as TypeScript and checked against each vendor's own types.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isCall, textMessage } from '@actoviq/core';
import { expect, it, onTestFinished } from 'vitest';
import { ask, IMAGE, PROTOCOLS, serve, spec } from './support.ts';

const TSC = join(import.meta.dirname, '../../../node_modules/typescript/bin/tsc');

const NAMES = ['responses', 'chat', 'anthropic', 'gemini'];

const CITY = { type: 'object', properties: { city: { type: 'string' } }, required: ['city'] };
const PDF = { type: 'document', mediaType: 'application/pdf', data: 'JVBERg==', name: 'a.pdf' };

async function bodiesOf(name) {
  // Reasoning over Chat Completions is other vendors' addition, which OpenAI's types do not have.
  const isChat = name === 'chat';
  const server = await serve([
    { reasoning: isChat ? undefined : 'Hm.', text: 'Looking.', calls: [{ name: 'look' }, { name: 'look' }] },
    'Done.',
  ]);
  const model = PROTOCOLS[name]({ baseURL: server.url, ...(isChat && { id: 'gpt-5.2' }) });
  const items = [{ type: 'message', role: 'user', content: [{ type: 'text', text: 'Look.' }, IMAGE, PDF] }];
  const settings = {
    reasoningEffort: 'low',
    maxOutputTokens: 2000,
    toolPolicy: model.capabilities.forcedTool ? { name: 'look' } : 'auto',
  };
  const request = { instructions: 'Be brief.', tools: [spec('look', CITY)], output: CITY, settings };
  const said = (await ask(model, { ...request, items }, { conversationId: 'chat' })).items;
  const results = said.filter(isCall).map(({ callId }, at) => ({
    type: 'tool-result',
    callId,
    name: 'look',
    status: at ? 'error' : 'ok',
    content: [{ type: 'text', text: 'Here.' }, IMAGE],
  }));
  await ask(model, { ...request, items: [...items, ...said, ...results, textMessage('system', 'Hurry.')] });
  return server.requests.map(({ body }) => body);
}

it("request bodies fit the vendors' types, and a stray field does not", { timeout: 120_000 }, async () => {
  const folder = mkdtempSync(join(import.meta.dirname, '../node_modules/.bodies-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const name of NAMES) {
    const type = `type Body = import('../../test/types/bodies.ts').Bodies['${name}'];`;
    const bodies = await bodiesOf(name);
    const stray = JSON.stringify(bodies[1]).replace('{"role":"user",', '{"role":"user","stray":1,');
    const source = `${type}\nexport const bodies: Body[] = ${JSON.stringify(bodies, undefined, 1)};\n// @ts-expect-error\nexport const stray: Body = ${stray};`;
    writeFileSync(join(folder, `${name}.mts`), source);
  }
  const compilerOptions = { strict: true, noEmit: true, module: 'nodenext', skipLibCheck: true };
  writeFileSync(
    join(folder, 'tsconfig.json'),
    JSON.stringify({ compilerOptions, files: NAMES.map((name) => `${name}.mts`) }),
  );
  const { stdout, status } = spawnSync(process.execPath, [TSC, '-p', folder], { encoding: 'utf8' });
  expect([stdout, status]).toEqual(['', 0]);
});
