import { ActoviqError, type Awaitable, type GuardrailVerdict, type ProgramContext } from '@actoviq/core';
import { describeIssues } from '@actoviq/core/util';
import * as z from 'zod';

export interface Place {
  readonly stage: 'input' | 'toolCall' | 'toolResult' | 'output';
  /** The tool that is called, or that has answered. */
  readonly tool?: string;
}

export interface Check<TContext = unknown> {
  readonly name: string;
  /**
   * `value` is a message's text, a call's arguments, a result's output or text, or the answer. Return nothing to pass
   * it. A throw or a timeout fails the run. The reason for a block is shown, so it must not quote the value.
   */
  check(value: unknown, ctx: ProgramContext<TContext>, place: Place): Awaitable<GuardrailVerdict<unknown>>;
}

export function parse<T>(schema: z.ZodType<T>, value: unknown, what: string): T {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  throw new ActoviqError('invalid_definition', `Invalid ${what}. ${describeIssues(parsed.error.issues)}.`);
}

/** The host's expressions, as copies that find every match. */
export const patternsSchema = () =>
  z
    .array(z.instanceof(RegExp).transform(({ source, flags }) => new RegExp(source, `${flags.replace(/[gy]/g, '')}g`)))
    .default([]);
