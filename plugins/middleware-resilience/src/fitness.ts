// Whether a model can stand in for the one that a request was made for.
import type { Model, ModelCall, ModelRequest, Policy } from '@actoviq/core';

const MEDIA = ['image', 'audio', 'document'] as const;

export const nameOf = ({ provider, id }: Model): string => `${provider}/${id}`;

/** Why the model cannot take any request of this kind, or nothing if it can. */
export function obstacleTo(model: Model, request: ModelRequest, { allowedModels }: Policy): string | undefined {
  const can = model.capabilities;
  const { toolPolicy = 'auto' } = request.settings ?? {};
  const hasTools = !!request.tools?.length;
  if (allowedModels?.includes(nameOf(model)) === false) return "the run's policy does not allow it";
  if (hasTools && !can.tools) return 'it takes no tools';
  if (request.output && !can.structuredOutput) return 'it takes no output schema';
  if (request.output && hasTools && !can.toolsWithOutput) return 'it takes no tools with an output schema';
  if (toolPolicy !== 'auto' && toolPolicy !== 'none' && !can.forcedTool) return 'it cannot be made to call a tool';
  return undefined;
}

/** Media that the call's own model would see and this one would not. It reads the whole history, so ask last. */
export function mediaObstacleTo({ capabilities }: Model, { model, request }: ModelCall): string | undefined {
  const lost = MEDIA.find(
    (kind) =>
      model.capabilities[kind] &&
      !capabilities[kind] &&
      request.items.some((item) => 'content' in item && item.content?.some(({ type }) => type === kind)),
  );
  return lost && `it takes no ${lost}`;
}

/** The call for another model, without the tuning that it would refuse. */
export function callFor(model: Model, call: ModelCall): ModelCall {
  if (model === call.model) return call;
  const { request } = call;
  if (!request.settings) return { ...call, model };
  const can = model.capabilities;
  const { temperature, topP, reasoningEffort, maxOutputTokens, ...rest } = request.settings;
  const settings = {
    ...rest,
    ...(can.sampling && { temperature, topP }),
    ...(can.reasoning && { reasoningEffort }),
    maxOutputTokens: maxOutputTokens && Math.min(maxOutputTokens, can.maxOutputTokens ?? Infinity),
  };
  return { ...call, model, request: { ...request, settings } };
}
