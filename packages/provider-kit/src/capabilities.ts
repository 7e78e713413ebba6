import { ActoviqError, type ModelCapabilities, type ModelRequest } from '@actoviq/core';

export function unsupported(what: string): never {
  throw new ActoviqError('unsupported_capability', `The model cannot take ${what}. Leave it out, or change model.`);
}

/** Refuses what the model is known not to support. Media is judged with the history. */
export function checkRequest({ tools, output, settings = {} }: ModelRequest, can: ModelCapabilities): void {
  const { toolPolicy = 'auto', reasoningEffort = 'none', temperature, topP } = settings;
  if (tools?.length && !can.tools) unsupported('tools');
  if (output && !can.structuredOutput) unsupported('an output schema');
  if (output && tools?.length && !can.toolsWithOutput) unsupported('tools with an output schema');
  if (toolPolicy !== 'auto' && toolPolicy !== 'none' && !can.forcedTool) unsupported('a forced tool');
  if (reasoningEffort !== 'none' && !can.reasoning) unsupported('reasoningEffort');
  if ((temperature ?? topP) !== undefined && !can.sampling) unsupported('temperature or topP');
}
