import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { defineAgent, defineTool, isResult } from '@actoviq/core';
import { createRuntime } from '@actoviq/core/runtime';
import { sqlite } from '@actoviq/store-sqlite';
import { crashTest, scriptedModel } from '@actoviq/testing';
import { describeMiddleware } from '@actoviq/testing/conformance';
import { expect, onTestFinished, test } from 'vitest';
import * as z from 'zod';
import { agentsMd, loadAgents, skills } from '../src/index.ts';
import { folderWith, markdown, write } from './folders.ts';

const project = (version) => ({
  'AGENTS.md': `Rules ${version}`,
  'skills/pdf/SKILL.md': markdown(`description: Fills forms ${version}`, `Steps ${version}`),
  'skills/pdf/notes/forms.md': `Notes ${version}`,
});
const load = { name: 'load_skill', input: { name: 'pdf' } };
const read = (path) => ({ name: 'read_skill_file', input: { name: 'pdf', path } });
const pause = defineTool({
  name: 'pause',
  description: '.',
  input: z.object({}),
  requiresApproval: true,
  execute() {},
});
const outputs = ({ items }) => items.filter(isResult).map(({ output }) => output);
const approvals = ({ interruptions }) => interruptions.map(({ id }) => ({ id, decision: 'approve' }));

/** Makes each turn's calls, and then answers. */
function agentIn(root, ...turns) {
  const model = scriptedModel(({ items }) => {
    const done = items.filter(isResult).length;
    const calls = turns.find((_, turn) => turns.slice(0, turn).flat().length === done);
    return calls ? { calls } : 'Done.';
  });
  const middleware = [skills({ folders: [join(root, 'skills')] }), agentsMd({ root })];
  return defineAgent({ id: 'worker', model, tools: [pause], middleware });
}

function open(options = {}) {
  const diagnostics = [];
  const runtime = createRuntime({ ...options, onDiagnostic: (one) => diagnostics.push(one) });
  onTestFinished(() => runtime.close());
  return { runtime, diagnostics };
}

test('the model sees descriptions first, then instructions, then files', async () => {
  const root = folderWith(project('one'));
  const agent = agentIn(root, [load], [read('.\\notes\\forms.md')]);
  const result = await open().runtime.run(agent, 'Go');

  const [first, , last] = agent.model.requests;
  expect(first.instructions).toMatch(/- pdf: Fills forms one\n[^]*Rules one/);
  expect(JSON.stringify(first)).not.toMatch(/Steps|Notes/);
  expect(last.instructions).toBe(first.instructions);
  expect(outputs(result)).toEqual([
    { instructions: 'Steps one', folder: join(root, 'skills/pdf'), files: ['notes/forms.md'] },
    'Notes one',
  ]);
});

test('only the listed files of an offered skill can be read', async () => {
  const root = folderWith({
    ...project('one'),
    'skills/pdf/.env': 'secret',
    'skills/pdf/big.txt': 'x'.repeat(2 ** 20 + 1),
    'skills/deploy/SKILL.md': markdown('description: Deploys\ndisable-model-invocation: true'),
  });
  symlinkSync(join(root, 'AGENTS.md'), join(root, 'skills/pdf/link.md'));
  const paths = ['../../AGENTS.md', join(root, 'AGENTS.md'), 'link.md', '.env', 'big.txt'];
  const agent = agentIn(root, [...paths.map(read), { name: 'load_skill', input: { name: 'deploy' } }]);
  const { items } = await open().runtime.run(agent, 'Go');

  expect(items.filter(isResult).map(({ status }) => status)).toEqual(Array(6).fill('error'));
  expect(agent.model.requests[0].instructions).not.toContain('Deploys');
});

test('a run keeps its files through an edit and a restart, and the next run sees the edit', async () => {
  const root = folderWith(project('one'));
  const store = () => sqlite({ path: join(root, 'runs.db') });
  const make = () => agentIn(root, [{ name: 'pause' }], [load, read('notes/forms.md')]);
  const before = open({ store: store() }).runtime;
  const parked = await before.run(make(), 'Go');
  await before.close();
  write(root, project('two'));

  const agent = make();
  const { runtime } = open({ store: store(), agents: [agent] });
  const [, skill, file] = outputs(await runtime.resume(parked.runId, approvals(parked)).result);
  expect(skill.instructions).toBe('Steps one');
  expect(file).toContain('has changed since this run began');
  expect(agent.model.requests.at(-1).instructions).toMatch(/forms one[^]*Rules one/);

  await runtime.run(agent, 'Again');
  expect(agent.model.requests.at(-1).instructions).toMatch(/forms two[^]*Rules two/);
  await runtime.close();
});

test('a saved state that is resumed beside other files says so', async () => {
  const root = folderWith(project('one'));
  const agent = agentIn(root, [{ name: 'pause' }]);
  const handle = open({ stateKey: 'k'.repeat(32) }).runtime.stream(agent, 'Go');
  const parked = await handle.result;
  const state = await handle.snapshot();
  write(root, { 'AGENTS.md': 'Other rules' });

  const { runtime, diagnostics } = open({ stateKey: 'k'.repeat(32), agents: [agent] });
  await runtime.resume(state, approvals(parked)).result;
  expect(diagnostics.map(({ code }) => code)).toEqual(['agents_md_changed']);
});

test('a bad file is one diagnostic, and with no skills there is no section and no tool', async () => {
  const agent = agentIn(folderWith({ 'skills/bad/SKILL.md': 'No header' }));
  const { runtime, diagnostics } = open();
  await runtime.run(agent, 'Go');
  expect(diagnostics).toMatchObject([{ code: 'skills_file', message: expect.stringMatching(/SKILL\.md:1: error/) }]);
  expect(agent.model.requests[0].instructions).toBeUndefined();
  expect(agent.model.requests[0].tools.map(({ name }) => name)).toEqual(['pause']);
});

test('an agent from a file runs, with the skills of its own workspace', async () => {
  const model = scriptedModel(() => 'Done.');
  const middleware = [skills({ folders: ({ workspace }) => [join(workspace, 'skills')] })];
  const folders = [folderWith({ 'critic.md': markdown('description: Reviews', 'Be strict.') })];
  const { agents } = await loadAgents({ folders, base: { model, middleware } });
  const { runtime } = open();
  for (const version of ['one', 'two']) {
    await runtime.run(agents[0], 'Go', { workspace: folderWith(project(version)) });
    expect(model.requests.at(-1).instructions).toMatch(new RegExp(`^Be strict[^]*forms ${version}$`));
  }
});

test('a run that loads a skill survives a crash anywhere', async () => {
  const root = folderWith(project('one'));
  const agent = () => agentIn(root, [load], [read('notes/forms.md')]);
  const { outcome } = await crashTest({ world: () => root, agent, input: 'Go', effects: () => [] });
  expect(outputs(outcome).at(-1)).toBe('Notes one');
});

describeMiddleware('skills', { create: () => skills({ folders: [folderWith(project('one'))] }) });
describeMiddleware('agentsMd', { create: () => agentsMd({ root: folderWith(project('one')) }) });
