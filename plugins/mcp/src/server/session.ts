// One client's side of the protocol. Each call is a run.
import type { Decision, Interruption, RunResult } from '@actoviq/core';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import type { RequestHandlerExtra } from '@modelcontextprotocol/sdk/shared/protocol.js';
import {
  CallToolRequestSchema,
  type CallToolResult,
  ErrorCode,
  ListToolsRequestSchema,
  McpError,
  type ServerNotification,
  type ServerRequest,
} from '@modelcontextprotocol/sdk/types.js';
import { CfWorkerJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/cfworker';
import type { Offering } from './offerings.ts';
import type { Caller, Handle, McpServerOptions } from './options.ts';
import { answer, approve, type Elicit } from './questions.ts';
import { errorResult, failureResult, resultOf } from './results.ts';

const ANSWER_MS = 3_600_000;

type Extra = RequestHandlerExtra<ServerRequest, ServerNotification>;

/** Reads a handle to its end, and passes on its tools' progress if the client has asked for it. */
function follower({ _meta, sendNotification }: Extra): (handle: Handle) => Promise<RunResult> {
  const progressToken = _meta?.progressToken;
  let progress = 0;
  return async (handle) => {
    if (progressToken === undefined) return handle.result;
    for await (const { type, data } of handle) {
      if (type !== 'tool.progress') continue;
      const params = { progressToken, progress: ++progress, message: data.text.trimEnd() };
      // A client that has stopped listening has not cancelled.
      await Promise.allSettled([sendNotification({ method: 'notifications/progress', params })]);
    }
    return handle.result;
  };
}

function waiting({ runId, interruptions }: RunResult): CallToolResult {
  const what = interruptions.map(({ kind, name }) => (name ? `${kind} (${name})` : kind)).join(', ');
  const text = `Run ${runId} waits for the server's host: ${what}. It may still finish, so do not call again.`;
  return { ...errorResult(text), _meta: { 'actoviq/runId': runId } };
}

export function createSession(
  options: McpServerOptions,
  offerings: ReadonlyMap<string, Offering>,
  fixed: Caller = {},
): Server {
  const { runtime, name = 'actoviq', version = '1', instructions, clientApproves } = options;
  const server = new Server(
    { name, version },
    { capabilities: { tools: {} }, instructions, jsonSchemaValidator: new CfWorkerJsonSchemaValidator() },
  );

  /** Decides the first interruption that is the client's to decide, if there is one. */
  function decide(interruptions: readonly Interruption[], { signal, requestId }: Extra): Promise<Decision> | undefined {
    const first = interruptions.find(({ kind }) => kind === 'question' || (kind === 'approval' && clientApproves));
    if (!first || !server.getClientCapabilities()?.elicitation?.form) return undefined;
    const elicit: Elicit = (form) =>
      server.elicitInput(form, { signal, relatedRequestId: requestId, timeout: ANSWER_MS });
    return first.kind === 'question' ? answer(first, elicit) : approve(first, elicit);
  }

  async function call({ target, inputOf }: Offering, args: object, extra: Extra): Promise<CallToolResult> {
    const caller = (extra.authInfo?.extra?.caller as Caller | undefined) ?? fixed;
    const { signal } = extra;
    const follow = follower(extra);
    let handle = runtime.stream(target as never, inputOf(args) as never, { ...caller, signal } as never);
    let result = await follow(handle);
    while (result.status === 'interrupted') {
      // If the client cannot answer after all, the run is still there for the host to resume.
      const decision = await decide(result.interruptions, extra)?.catch(() => undefined);
      if (signal.aborted) await handle.cancel();
      if (!decision) return waiting(result);
      const resumption = { agent: target, tenantId: caller.tenantId, context: caller.context, signal };
      handle = runtime.resume(result.runId, [decision], resumption as never);
      result = await follow(handle);
    }
    return resultOf(result.output);
  }

  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: [...offerings.values()].map(({ listing }) => listing),
  }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }, extra) => {
    const offering = offerings.get(params.name);
    if (!offering) throw new McpError(ErrorCode.InvalidParams, `There is no tool "${params.name}".`);
    return call(offering, params.arguments ?? {}, extra).catch(failureResult);
  });
  return server;
}
