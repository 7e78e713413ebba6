// Tool output that is too large for the model goes to the artifact store, and the model gets a preview to page from.
import type { Item, Part, ResultItem } from '../contracts/item.ts';
import type { Limits } from '../contracts/run.ts';
import { jsonSchema } from '../contracts/schema.ts';
import type { ArtifactStore } from '../contracts/store.ts';
import type { Tool } from '../contracts/tool.ts';
import { sliceText } from '../text.ts';
import { textOfResult } from '../util/results.ts';
import type { Conversation } from './conversation.ts';

const PREVIEW_CHARS = 2000;
const READ_ARTIFACT = 'read_artifact';

interface Page {
  readonly artifactId: string;
  readonly offset?: number;
}

export const readArtifact: Tool<unknown, Page, string> = {
  name: READ_ARTIFACT,
  description: 'Read more of a tool result that was too long to show whole.',
  effect: 'read',
  input: /* @__PURE__ */ jsonSchema<Page>(
    {
      type: 'object',
      properties: {
        artifactId: { type: 'string' },
        offset: { type: 'integer', description: 'In characters, from 0.' },
      },
      required: ['artifactId', 'offset'],
      additionalProperties: false,
    },
    (value) => {
      const { artifactId, offset = 0 } = Object(value) as Page;
      const isValid = typeof artifactId === 'string' && Number.isSafeInteger(offset) && offset >= 0;
      return isValid ? { value: value as Page } : { issues: [{ message: 'give an artifactId and a whole offset' }] };
    },
  ),
  async execute({ artifactId, offset = 0 }, { artifacts, limits }) {
    const bytes = await artifacts.get(artifactId);
    if (!bytes) throw new Error(`There is no artifact "${artifactId}".`);
    const text = new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
    const end = offset + Math.max(2, Math.min(limits.maxToolResultChars, limits.maxTurnResultChars) >> 1);
    return (
      sliceText(text, offset, end) +
      (end < text.length ? `\n[More follows, from offset ${end} of ${text.length}.]` : '')
    );
  },
};

export function isPreview(item: Item): boolean {
  return item.type === 'tool-result' && item.content?.some(({ type }) => type === 'artifact') === true;
}

export function isOverBudget(results: readonly ResultItem[], limits: Limits): boolean {
  let total = 0;
  for (const result of results) {
    const { length } = textOfResult(result);
    total += length;
    if (length > limits.maxToolResultChars || total > limits.maxTurnResultChars) return true;
  }
  return false;
}

async function preview(result: ResultItem, text: string, chars: number, artifacts: ArtifactStore): Promise<ResultItem> {
  const artifactId = await artifacts.put(new TextEncoder().encode(text));
  const start = sliceText(text, 0, chars);
  const note = `[Cut at ${start.length} of ${text.length} characters. Call ${READ_ARTIFACT} with artifactId "${artifactId}" and offset ${start.length} for more.]`;
  const media = result.content?.filter(({ type }) => type !== 'text') ?? [];
  const content: Part[] = [
    { type: 'text', text: `${start}\n${note}` },
    { type: 'artifact', artifactId, mediaType: 'text/plain' },
  ];
  return { ...result, output: null, content: [...content, ...media] };
}

/** Cuts results, largest first, until each and all of them fit. */
async function previewsOf(
  results: readonly ResultItem[],
  limits: Limits,
  artifacts: ArtifactStore,
): Promise<ResultItem[]> {
  const { maxToolResultChars, maxTurnResultChars } = limits;
  const chars = Math.min(PREVIEW_CHARS, maxToolResultChars, Math.floor(maxTurnResultChars / results.length));
  const sized = results
    .map((result) => ({ result, text: textOfResult(result) }))
    .sort((a, b) => b.text.length - a.text.length);
  let total = sized.reduce((sum, { text }) => sum + text.length, 0);
  const previews: ResultItem[] = [];
  for (const { result, text } of sized) {
    if (text.length <= maxToolResultChars && total <= maxTurnResultChars) break;
    previews.push(await preview(result, text, chars, artifacts));
    total -= text.length - chars;
  }
  return previews;
}

export async function spillResults(talk: Conversation, results: readonly ResultItem[]): Promise<readonly ResultItem[]> {
  const previews = await talk.inStep('spill', ({ limits, artifacts }) => previewsOf(results, limits, artifacts));
  talk.hasPreviews = true;
  return talk.replaceResults('previews', results, previews);
}
