import { ActoviqError, defineAgent, defineTool, isCall, isResult, textOf } from '@actoviq/core';
import { createRuntime } from '@actoviq/core/runtime';
import { scriptedModel } from '@actoviq/testing';
import { expect, onTestFinished } from 'vitest';
import * as z from 'zod';
import { compaction } from '../src/index.ts';

/** The provider's own count, which shares nothing with the estimate under test. */
export const tokensOf = ({ instructions, items, tools }, charsPerToken = 4) =>
  Math.ceil(JSON.stringify([instructions, tools, items]).length / charsPerToken);

export const overflow = () => new ActoviqError('context_overflow', 'The prompt is too long.');

/** A model that reports its usage, and refuses what does not fit. */
export function windowedModel(window, reply, { declares = true, charsPerToken = 4 } = {}) {
  const refused = [];
  const model = scriptedModel(
    (request) => {
      const inputTokens = tokensOf(request, charsPerToken);
      if (inputTokens <= window) return { ...reply(request), usage: { inputTokens, outputTokens: 5 } };
      refused.push(request);
      return { failure: overflow() };
    },
    { capabilities: { contextWindow: declares ? window : undefined } },
  );
  return Object.assign(model, { refused });
}

export const summariser = (text = 'Pages were read.') => scriptedModel(() => text, { id: 'summariser' });

export const pageText = (page, chars) => `Page ${page}: `.padEnd(chars, 'lorem ipsum ');

export const reader = (chars) =>
  defineTool({
    name: 'read',
    description: 'Read a page.',
    input: z.object({ page: z.number() }),
    effect: 'read',
    execute: ({ page }) => pageText(page, chars),
  });

/** Reads up to the page that the latest user message names. It goes by the request alone, so it survives restarts. */
export const readPages =
  (width = 1) =>
  ({ items }) => {
    const goal = Number([...textOf(items).matchAll(/Read to page (\d+)/g)].at(-1)?.[1] ?? 0);
    const last = items.findLast((item) => isCall(item) && item.name === 'read');
    const done = last ? JSON.parse(last.arguments).page : 0;
    if (done >= goal) return { text: 'Done.' };
    const pages = Array.from({ length: width }, (_, at) => done + at + 1);
    return { calls: pages.map((page) => ({ name: 'read', input: { page }, callId: `read_${page}` })) };
  };

export const agentOf = (model, tools, more = {}) =>
  defineAgent({ id: 'reader', model, tools, limits: { maxTurns: 5000 }, ...more });

export function runtimeWith(options, more = {}) {
  const runtime = createRuntime({ middleware: [compaction(options)], ...more });
  onTestFinished(() => runtime.close());
  return runtime;
}

export async function manifestsOf(runtime, runId) {
  const events = await runtime.runs.read(runId);
  return events.filter(({ data }) => data.name === 'compaction.manifest').map(({ data }) => data.value);
}

export function expectPaired({ items }) {
  expect(items.filter(isResult).map(({ callId }) => callId)).toEqual(items.filter(isCall).map(({ callId }) => callId));
}
