// The form in which each generation takes an effort.
import type { ModelSettings } from '@actoviq/core';
import { type Emit, THINKING_BUDGETS, unsupported } from '@actoviq/provider-kit';
import type { BetaOutputConfig, BetaThinkingConfigParam } from '@anthropic-ai/sdk/resources/beta/messages/messages';
import type { Target } from './catalog.ts';

export interface Thinking {
  readonly thinking?: BetaThinkingConfigParam;
  readonly effort?: BetaOutputConfig['effort'];
}

const MIN_BUDGET = 1024;

/** `mayThink` is false where a budget is refused: with a forced tool, or in a turn that began without thinking. */
export function thinkingOf(
  { generation, alwaysThinks, bindsThinking }: Target,
  { reasoningEffort: effort, maxOutputTokens = Infinity }: ModelSettings,
  mayThink: boolean,
  emit: Emit,
): Thinking {
  if (effort === 'none') return alwaysThinks ? unsupported('the effort "none"') : { thinking: { type: 'disabled' } };
  if (effort && generation && generation < 4.6) {
    if (maxOutputTokens <= MIN_BUDGET) unsupported(`reasoning within ${maxOutputTokens} output tokens`);
    // The budget counts toward the output limit, so half of that is left for the answer.
    const budget = Math.max(MIN_BUDGET, Math.min(THINKING_BUDGETS[effort], Math.floor(maxOutputTokens / 2)));
    if (mayThink) return { thinking: { type: 'enabled', budget_tokens: budget } };
    const message = 'Thinking is off until the next message: a tool is forced, or the turn began without thinking.';
    emit({ type: 'diagnostic', code: 'thinking_off', message });
    return {};
  }
  if (effort === 'minimal' || (effort === 'xhigh' && generation === 4.6)) unsupported(`the effort "${effort}"`);
  if (!effort && !bindsThinking) return {};
  const thinking: BetaThinkingConfigParam = {
    type: 'adaptive',
    // From 4.7 on, thinking comes with no text unless this asks for it.
    display: effort && generation && generation > 4.6 ? 'summarized' : undefined,
    // A handoff, a summary or another tool changes the prefix. Losing the old thinking is better than a 400.
    block_binding: bindsThinking ? { prefix_mismatch_behavior: 'drop_block' } : undefined,
  };
  return { thinking, effort };
}
