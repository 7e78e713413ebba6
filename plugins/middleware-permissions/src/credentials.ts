import {
  ActoviqError,
  type Awaitable,
  defineTool,
  type Middleware,
  type Reconciliation,
  type Tool,
  type ToolContext,
} from '@actoviq/core';
import { Scrubber } from './scrubber.ts';

export interface CredentialsOptions<TContext = unknown> {
  /** Is asked each time that a tool wants a credential. Returning nothing refuses it. */
  readonly broker: (
    request: { readonly name: string; readonly tool: string },
    context: ToolContext<TContext>,
  ) => Awaitable<string | undefined>;
}

type CredentialContext<TContext> = Omit<ToolContext<TContext>, 'ctx'> & {
  readonly credential: (name: string) => Promise<string>;
};

export type CredentialTool<TContext, TInput, TOutput> = Omit<
  Tool<TContext, TInput, TOutput>,
  'execute' | 'reconcile'
> & {
  execute(input: TInput, context: CredentialContext<TContext>): Awaitable<TOutput>;
  reconcile?(input: TInput, context: CredentialContext<TContext>): Awaitable<Reconciliation<TOutput>>;
};

/** As middleware, it also takes the secrets that it has handed out from the results of all other tools. */
export interface Credentials<TContext = unknown> extends Middleware<TContext> {
  /** Like `defineTool`, for a tool that may call `context.credential(name)`. */
  tool<TInput, TOutput>(tool: CredentialTool<TContext, TInput, TOutput>): Tool<TContext, TInput, TOutput>;
}

/** Masking anything shorter would garble ordinary text. */
const MIN_SECRET_CHARS = 8;
const REMEMBERED_SECRETS = 64;

/** Hands tools their secrets at call time, and keeps those out of everything that is stored or shown. */
export function credentials<TContext = unknown>(options: CredentialsOptions<TContext>): Credentials<TContext> {
  if (typeof options?.broker !== 'function') {
    throw new ActoviqError('invalid_definition', 'credentials.broker: Expected a function.');
  }
  const issued = new Scrubber(REMEMBERED_SECRETS);

  async function obtain(name: string, tool: string, context: ToolContext<TContext>): Promise<string> {
    const refuse = (problem: string): ActoviqError =>
      new ActoviqError('credential_unavailable', `The broker ${problem} the credential "${name}" for "${tool}".`);
    let secret: unknown;
    try {
      secret = await options.broker({ name, tool }, context);
    } catch {
      // Its error may hold the secret, and a lost connection to it would read as an unknown effect of the tool.
      throw refuse('failed to give');
    }
    if (typeof secret !== 'string') throw refuse('refused');
    if (secret.trim().length < MIN_SECRET_CHARS) throw refuse(`gave fewer than ${MIN_SECRET_CHARS} characters as`);
    return secret;
  }

  async function lend<T>(
    tool: string,
    context: ToolContext<TContext>,
    work: (context: CredentialContext<TContext>) => T,
  ): Promise<Awaited<T>> {
    const { artifacts, runs, signal, progress } = context;
    const scrubber = new Scrubber();
    let unsent = '';
    const lent: CredentialContext<TContext> = {
      ...context,
      runs,
      signal,
      diagnose: (code, message) => context.diagnose(scrubber.text(code), scrubber.text(message)),
      async credential(name) {
        const secret = await obtain(name, tool, context);
        // One read from a file often ends in a line break, which the tool then drops.
        for (const holder of [scrubber, issued]) holder.add(secret.trim());
        return secret;
      },
      progress(text) {
        const clean = scrubber.text(unsent + text);
        const safe = clean.length - scrubber.openEnd(clean);
        unsent = clean.slice(safe);
        if (safe > 0) progress(clean.slice(0, safe));
      },
      artifacts: {
        put: (bytes) => artifacts.put(scrubber.bytes(bytes)),
        get: (id) => artifacts.get(id),
        delete: (id) => artifacts.delete(id),
      },
    };
    const output = await scrubber.around(() => work(lent));
    if (unsent) progress(unsent);
    return output;
  }

  return {
    name: 'credentials',
    // Innermost, so that no other wrapper sees a secret.
    priority: 990,
    bindsChildren: true,
    wrapToolCall: (_call, next) => issued.around(next),

    tool(tool) {
      const { name, effect } = tool;
      if (effect === 'composite') {
        throw new ActoviqError(
          'invalid_definition',
          `The composite "${name}" cannot hold credentials, as its steps are journaled. Let it call a tool that does.`,
        );
      }
      if (typeof tool.execute !== 'function') return defineTool(tool as never);
      const reconcile = tool.reconcile?.bind(tool);
      return defineTool({
        ...tool,
        execute: (input, context) => lend(name, context, (lent) => tool.execute(input, lent)),
        reconcile: reconcile && ((input, context) => lend(name, context, (lent) => reconcile(input, lent))),
      });
    },
  };
}
