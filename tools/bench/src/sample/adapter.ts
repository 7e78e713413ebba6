import type { Script } from './script.ts';

export interface Endpoint {
  readonly baseURL: string;
  readonly api: 'responses' | 'chat';
}

interface Setup {
  readonly script: Script;
  /** When present, the model is the framework's own OpenAI provider. Otherwise it is `script.reply`. */
  readonly http?: Endpoint;
  /** When present, every step is saved to this SQLite file. */
  readonly database?: string;
}

/** An agent whose one tool is `echo`. */
export interface BenchAgent {
  /** Streams one run, and resolves to its final text. */
  run(prompt: string, onDelta: (text: string) => void): Promise<string>;
  close?(): unknown;
}

/** What each file in an `adapters` folder exports as `create`. */
export type Adapter = (setup: Setup) => Promise<BenchAgent>;
