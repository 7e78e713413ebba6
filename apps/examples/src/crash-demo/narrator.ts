// Tells on the terminal what is happening.
import { setTimeout as sleep } from 'node:timers/promises';
import { styleText } from 'node:util';
import type { RunEvent, RunResult } from '@actoviq/core';
import type { RunHandle } from '@actoviq/core/runtime';

const COLOURS = {
  demo: 'gray',
  customer: 'cyan',
  agent: 'green',
  tool: 'blue',
  runtime: 'magenta',
  manager: 'cyan',
  shop: 'yellow',
  crash: 'red',
} as const;

type Speaker = keyof typeof COLOURS;

const MARGIN = 12;
/** Slows a scripted model down to the pace of a real one, if a person is watching. */
const DELTA_MS = process.stdout.isTTY ? 60 : 0;

const label = (speaker: Speaker): string => styleText(['bold', COLOURS[speaker]], `${speaker}  `.padStart(MARGIN));

/** A model's text must not be able to steer the terminal. */
const printable = (text: string): string =>
  text.replace(/\p{Cc}/gu, (control) => (control === '\n' ? '\n'.padEnd(MARGIN + 1) : ' '));

export function heading(text: string): void {
  console.log(`\n${styleText('bold', text)}\n`);
}

export function say(speaker: Speaker, text: string): void {
  console.log(label(speaker) + printable(text));
}

export function complain({ message }: Error): void {
  console.error(printable(message));
  process.exitCode = 1;
}

function tell({ type, data }: RunEvent): void {
  if (type === 'tool.completed') say('tool', `${data.result.name} → ${JSON.stringify(data.result.output)}`);
  else if (type === 'effect.unknown') {
    say('runtime', `The journal has an intent to ${data.name}, and no outcome. It may have happened.`);
    say('runtime', `So it is not run again: its reconcile() asks the shop about ${data.operationId}.`);
  } else if (type === 'run.parked') {
    for (const { name, input, kind } of data.interruptions) {
      say('runtime', `${name} ${JSON.stringify(input)} waits for a person (${kind}). The run is parked in SQLite.`);
    }
  } else if (type === 'model.reset') say('runtime', 'That model call failed, and what it said is withdrawn.');
  else if (type === 'run.completed') say('runtime', 'The run is complete.');
}

/** Prints a run as it goes, and resolves to its result. */
export async function narrate(run: RunHandle): Promise<RunResult> {
  let isSpeaking = false;
  for await (const event of run) {
    if (event.type === 'text.delta') {
      process.stdout.write((isSpeaking ? '' : label('agent')) + printable(event.data.text));
      await sleep(DELTA_MS);
    } else {
      if (isSpeaking) console.log();
      tell(event);
    }
    isSpeaking = event.type === 'text.delta';
  }
  return run.result;
}
