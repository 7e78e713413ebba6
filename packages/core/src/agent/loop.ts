import { type CallItem, isCall, type Item, type ResultItem, textMessage, textOf } from '../contracts/item.ts';
import type { Turn, TurnVerdict } from '../contracts/middleware.ts';
import type { ProgramContext, Toolbox } from '../contracts/program.ts';
import { ActoviqError } from '../errors.ts';
import { isPending } from '../util/promises.ts';
import { withEditNotice } from '../util/results.ts';
import { type Answer, isCut, readAnswer, recoverFromCut, releaseWithoutText, stopWith } from './answer.ts';
import { type AnyAgent, Conversation } from './conversation.ts';
import { vetInput } from './guardrails.ts';
import { handOff } from './handoff.ts';
import { nextQuestion } from './request.ts';
import { isOverBudget, spillResults } from './spill.ts';

/** Calls the model, runs the tools that it asks for, and repeats until it answers. */
export async function runAgent(agent: AnyAgent, input: readonly Item[], ctx: ProgramContext): Promise<unknown> {
  const talk = new Conversation(agent, input, ctx);
  await takeSteering(talk, ctx.receive('0/steer', 'steer'));

  while (++talk.turn <= ctx.limits.maxTurns) {
    const { id: agentId } = talk.agent;
    const next = nextQuestion(talk);
    const question = isPending(next) ? await next : next;
    const response = await talk.ctx.callModel(talk.key('model'), question);
    talk.addResponse(response);
    const calls = response.items.filter(isCall);
    let results: readonly ResultItem[] = [];
    let answer: Answer | undefined;

    if (isCut(response, calls)) {
      await recoverFromCut(talk, response, calls);
    } else if (calls.length > 0) {
      if (talk.isHolding) await releaseWithoutText(talk, response);
      const toolCalls = calls.filter(isToolCall);
      results = await runTools(talk, toolCalls, question.toolbox);
      if (results.some(wasEdited))
        results = await talk.replaceResults('edits', results, results.filter(wasEdited).map(withEditNotice));
      if (isOverBudget(results, ctx.limits)) results = await spillResults(talk, results);
      talk.addResults(results);
      if (toolCalls.length < calls.length) await handOff(talk, calls);
    } else if (response.finishReason !== 'pause') {
      answer = await readAnswer(talk, response);
    } else if (talk.isHolding) {
      await releaseWithoutText(talk, response);
    }

    if (talk.hasStage('afterTurn')) {
      const verdict = await afterTurn(talk, { agentId, number: talk.turn, response, results, final: !!answer });
      if (verdict && 'stop' in verdict) answer = await stopWith(talk, verdict.output, answer, textOf(response.items));
      else if (verdict) {
        await talk.add('continue', [textMessage('user', verdict.continue)]);
        answer = undefined;
      }
    }
    if (answer && talk.hasStage('finalizeOutput')) answer = { output: await finalizeOutput(talk, answer.output) };

    if (answer && talk.turn === ctx.limits.maxTurns) return answer.output;
    // Last of all, so that a message which comes as the agent finishes is still heard.
    const steering = ctx.receive(talk.key('steer'), 'steer');
    if (steering.length > 0) await takeSteering(talk, steering);
    else if (answer) return answer.output;
  }
  throw new ActoviqError(
    'max_turns',
    `"${talk.agent.id}" had not answered after limits.maxTurns (${ctx.limits.maxTurns}) turns.`,
  );
}

const wasEdited = ({ editedInput }: ResultItem): boolean => editedInput !== undefined;

const isToolCall = ({ type }: CallItem): boolean => type === 'tool-call';

/** All are started at once. The kernel holds back the writes that must wait for each other. */
function runTools(talk: Conversation, calls: readonly CallItem[], toolbox: Toolbox): Promise<ResultItem[]> {
  const answers = calls.map((call, at) => talk.ctx.answerCall(talk.key(`call-${at}`), call, toolbox));
  // `Promise.all` costs as much as the rest of a tool call.
  return answers.length === 1 && answers[0] ? answers[0].then(Array.of<ResultItem>) : Promise.all(answers);
}

/** A steering message is input like any other, and meets the same hooks and guardrails. */
async function takeSteering(talk: Conversation, messages: readonly unknown[]): Promise<void> {
  if (messages.length === 0) return;
  const items = await vetInput(talk.ctx.scope(talk.key('steering')), talk.root, messages.flat() as Item[]);
  await talk.add('steered', items);
}

/** A hook that stops the run outweighs one that would continue it. */
function afterTurn(talk: Conversation, turn: Turn): Promise<TurnVerdict | undefined> {
  return talk.inStep('afterTurn', async (ctx) => {
    let verdict: TurnVerdict | undefined;
    await ctx.runHooks('afterTurn', turn, (same, given) => {
      if (!('stop' in given ? given.stop : typeof given.continue === 'string'))
        throw new Error('Give stop or continue.');
      if (!verdict || !('stop' in verdict)) verdict = given;
      return same;
    });
    return verdict;
  });
}

function finalizeOutput(talk: Conversation, output: unknown): Promise<unknown> {
  return talk.inStep('finalizeOutput', (ctx) => ctx.runHooks('finalizeOutput', output, (_before, after) => after));
}
