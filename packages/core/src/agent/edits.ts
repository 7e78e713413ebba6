import type { Part, ResultItem } from '../contracts/item.ts';
import type { Conversation } from './conversation.ts';
import { textOfResult } from './spill.ts';

export const wasEdited = ({ editedInput }: ResultItem): boolean => editedInput !== undefined;

function withNotice(result: ResultItem): ResultItem {
  const notice: Part = {
    type: 'text',
    text: `[A person changed the arguments to ${JSON.stringify(result.editedInput)}.]`,
  };
  return { ...result, content: [notice, ...(result.content ?? [{ type: 'text', text: textOfResult(result) }])] };
}

/** The call still shows what the model asked for, so its result must say what really ran. */
export function noteEdits(talk: Conversation, results: readonly ResultItem[]): Promise<readonly ResultItem[]> {
  return talk.replaceResults('edits', results, results.filter(wasEdited).map(withNotice));
}
