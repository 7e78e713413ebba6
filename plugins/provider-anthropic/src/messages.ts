// Puts the turns of a history into messages, leaving out the hosted work that the API would refuse.
import { OPENING, toWire, type Turn } from '@actoviq/provider-kit';
import type { Share } from './blocks.ts';

export interface Surroundings {
  readonly isOffered: (tool: string) => boolean;
  /** A summary stands for all before it, and is taken only while compaction is on. */
  readonly isCompacting: boolean;
  /** JSON text for the end of the block that the cache should reach, or else empty. */
  readonly cacheMark: string;
}

export interface Conversation {
  /** As JSON text. */
  readonly messages: readonly string[];
  /** The model has begun to answer the newest message, and did not think first. */
  readonly beganUnthinking: boolean;
  /** Where the hosted code of the unfinished answer runs. */
  readonly container: string | undefined;
  readonly hasMcp: boolean;
}

const isHostedCall = ({ type }: Share): boolean => type === 'server_tool_use' || type === 'mcp_tool_use';
const isThinking = ({ type }: Share): boolean => type === 'thinking' || type === 'redacted_thinking';

/** A hosted call may wait for its result over several responses, but not past the host's next message. */
function soundHostedCalls(
  turns: readonly Turn<Share>[],
  isOffered: Surroundings['isOffered'],
): Set<string | undefined> {
  const sound = new Set<string | undefined>();
  const open = new Set<string | undefined>();
  for (const { isModel, said } of turns) {
    if (!isModel && open.size > 0) open.clear();
    for (const share of said) {
      if (isHostedCall(share)) open.add(share.id);
      const isResult = share.hostedCall !== undefined && share.alone === undefined;
      if (isResult && open.delete(share.hostedCall) && (share.found?.every(isOffered) ?? true))
        sound.add(share.hostedCall);
    }
  }
  for (const id of open) sound.add(id);
  return sound;
}

const messageOf = (role: string, blocks: readonly string[]): string =>
  `{"role":"${role}","content":[${blocks.join()}]}`;

export function conversationOf(turns: readonly Turn<Share>[], around: Surroundings): Conversation {
  const sound = soundHostedCalls(turns, around.isOffered);
  const messages: string[] = [];
  /** Where the user's messages are. */
  const asked: number[] = [];
  let opening: Share | undefined;
  let container: string | undefined;
  let hasMcp = false;

  function jsonOf(share: Share): string {
    if (share.type === 'compaction' && !around.isCompacting) return '';
    if (isHostedCall(share)) return sound.has(share.id) ? share.json : '';
    return !share.hostedCall || sound.has(share.hostedCall) ? share.json : (share.alone ?? '');
  }

  function addUser(shares: readonly Pick<Share, 'json'>[]): void {
    asked.push(
      messages.push(
        messageOf(
          'user',
          shares.map(({ json }) => json),
        ),
      ) - 1,
    );
  }

  for (const { isModel, said, results } of turns) {
    if (!isModel) {
      addUser(said);
      opening = container = undefined;
      continue;
    }
    container = said.findLast(({ type }) => type === 'container')?.id ?? container;
    const kept = said.filter(jsonOf);
    // A message may not end in thinking.
    kept.length = kept.findLastIndex((share) => !isThinking(share)) + 1;
    if (kept.length === 0) continue;
    if (messages.length === 0) addUser([{ json: toWire({ type: 'text', text: OPENING }) }]);
    opening ??= kept[0];
    hasMcp ||= kept.some(({ type }) => type?.startsWith('mcp_'));
    messages.push(messageOf('assistant', kept.map(jsonOf)));
    if (results.length > 0) addUser(results);
  }

  // The last mark writes the cache. The one before finds the last request's entry, however many blocks came since.
  for (const at of asked.slice(-2)) messages[at] = `${messages[at]?.slice(0, -'}]}'.length)}${around.cacheMark}}]}`;
  return { messages, beganUnthinking: !!opening && !isThinking(opening), container, hasMcp };
}
