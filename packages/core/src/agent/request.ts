import type { JsonObject } from '../contracts/json.ts';
import type { Model, ModelRequest, ModelResponse, ModelSettings, ToolSpec } from '../contracts/model.ts';
import type { Toolbox } from '../contracts/program.ts';
import type { ToolSource } from '../contracts/tool.ts';
import { ActoviqError } from '../errors.ts';
import { isPending } from '../util/promises.ts';
import { jsonSchemaOf } from '../util/validation.ts';
import type { AnyAgent, Conversation } from './conversation.ts';
import { routesOf } from './handoff.ts';
import { readArtifact } from './spill.ts';

/** What an agent puts before the model on every turn. It is kept, so that providers can cache by identity. */
export interface Offer {
  readonly agent: AnyAgent;
  readonly hasPreviews: boolean;
  readonly sources: readonly ToolSource[];
  readonly handoffs: readonly ToolSpec[];
  readonly output: JsonObject | undefined;
}

const NO_SOURCES: readonly ToolSource[] = [];
const NO_TOOLS: Toolbox = { specs: [], byName: new Map() };
const NO_REQUEST: ModelRequest = { items: [] };

function offerOf(talk: Conversation): Offer {
  const { agent, hasPreviews, offer, outputSchema } = talk;
  if (offer?.agent === agent && offer.hasPreviews === hasPreviews) return offer;
  const { tools = NO_SOURCES } = agent;
  return (talk.offer = {
    agent,
    hasPreviews,
    sources: hasPreviews ? [...tools, readArtifact] : tools,
    handoffs: routesOf(agent).map(({ spec }) => spec),
    output: outputSchema && jsonSchemaOf(outputSchema, `The output of agent "${agent.id}"`),
  });
}

function toolsOf({ handoffs }: Offer, { specs, byName }: Toolbox): readonly ToolSpec[] {
  if (handoffs.length === 0) return specs;
  const clash = handoffs.find(({ name }) => byName.has(name));
  if (clash)
    throw new ActoviqError('invalid_definition', `A tool and a handoff are both named "${clash.name}". Rename one.`);
  return [...specs, ...handoffs];
}

/** A policy that forces a call holds only for an agent's first turn, or the run could never end. */
function settingsOf(
  { agent: { settings }, turn, firstTurn }: Conversation,
  hasTools: boolean,
): ModelSettings | undefined {
  const policy = settings?.toolPolicy;
  const isForced = policy !== undefined && policy !== 'auto' && policy !== 'none';
  return isForced && (turn > firstTurn || !hasTools) ? { ...settings, toolPolicy: undefined } : settings;
}

function buildRequest(
  talk: Conversation,
  { capabilities }: Model,
  toolbox: Toolbox,
  passages: readonly string[],
): ModelRequest {
  const offer = offerOf(talk);
  const schema = offer.output;
  let tools = toolsOf(offer, toolbox);
  let output: JsonObject | undefined;
  if (schema?.type === 'object' && capabilities.structuredOutput) {
    // A model that cannot take both keeps its tools until it has tried to answer, and then is held to the schema.
    if (!capabilities.toolsWithOutput && talk.wasInvalid) tools = [];
    if (capabilities.toolsWithOutput || tools.length === 0) output = schema;
  }
  if (schema && !output)
    passages = [...passages, `Give your final answer as JSON alone, in this schema:\n${JSON.stringify(schema)}`];
  return {
    instructions: passages.filter(Boolean).join('\n\n') || undefined,
    items: talk.items.slice(),
    tools: tools.length > 0 ? tools : undefined,
    output,
    settings: settingsOf(talk, tools.length > 0),
  };
}

export async function askModel(talk: Conversation): Promise<{ response: ModelResponse; toolbox: Toolbox }> {
  const { ctx, agent, turn } = talk;
  const model = ctx.resolveModel(agent.model);
  let toolbox = NO_TOOLS;
  let request = NO_REQUEST;

  talk.isPast &&= ctx.isSettled(`${turn + 1}/model`);
  if (!talk.isPast) {
    const listed = ctx.toolbox(offerOf(talk).sources);
    toolbox = isPending(listed) ? await listed : listed;
    const sections = ctx.sections();
    const { instructions = '' } = agent;
    const passages = [
      typeof instructions === 'string' ? instructions : await instructions(ctx.context),
      ...(isPending(sections) ? await sections : sections),
    ];
    request = buildRequest(talk, model, toolbox, passages);
  }

  const append = talk.outputGuardrails.length === 0;
  const response = await ctx.callModel(talk.key('model'), { model, request, purpose: 'turn', append });
  talk.addResponse(response.items, response.append === true);
  return { response, toolbox };
}
