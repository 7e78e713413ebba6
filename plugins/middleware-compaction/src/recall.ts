import { sliceText, type Tool, type ToolSpec } from '@actoviq/core';
import * as z from 'zod';

export const RECALL = 'recall_result';

/** Small enough that a page is not itself cut in a small window. */
const PAGE_CHARS = 8000;

/** The tool that reads what was cut from a result, and the spec that offers it once something has been. */
export function recallTool(): { readonly tool: Tool; readonly spec: ToolSpec } {
  const description = 'Read more of a tool result that was cut to save room.';
  const input = z.strictObject({ id: z.string(), offset: z.int().min(0).describe('In characters, from 0.') });
  const tool: Tool<unknown, z.output<typeof input>, string> = {
    name: RECALL,
    description,
    input,
    effect: 'read',
    hidden: true,
    async execute({ id, offset }, { artifacts }) {
      const bytes = await artifacts.get(id);
      if (!bytes) throw new Error(`No result is stored under "${id}".`);
      const text = new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
      const end = offset + PAGE_CHARS;
      return sliceText(text, offset, end) + (end < text.length ? `\n[More follows, from offset ${end}.]` : '');
    },
  };
  const { $schema: _dialect, ...inputSchema } = z.toJSONSchema(input);
  return { tool, spec: { name: RECALL, description, inputSchema: inputSchema as ToolSpec['inputSchema'] } };
}
