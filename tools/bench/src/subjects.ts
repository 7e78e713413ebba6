export interface Subject {
  readonly title: string;
  /** A peer is installed on demand, and its files are in `peers/` rather than `src/`. */
  readonly peer?: boolean;
  /** It can save each step to SQLite. */
  readonly durable?: boolean;
  /** It differs from another subject only in how it sends requests. */
  readonly httpOnly?: boolean;
}

/** Each name is that of a file in `adapters/` and, but for the bare loop, of one in `bundled/`. */
export const SUBJECTS = {
  actoviq: { title: 'Actoviq', durable: true },
  'actoviq-client': { title: 'with `openai`', httpOnly: true },
  'actoviq-zod': { title: 'with zod', durable: true },
  bare: { title: 'Bare loop', durable: true },
  pi: { title: 'pi', peer: true },
  'ai-sdk': { title: 'AI SDK', peer: true },
  'openai-agents': { title: 'OpenAI Agents', peer: true },
  langchain: { title: 'LangChain', peer: true, durable: true },
  mastra: { title: 'Mastra', peer: true, durable: true },
} satisfies Record<string, Subject>;

export type SubjectName = keyof typeof SUBJECTS;

export const subjectOf = (name: SubjectName): Subject => SUBJECTS[name];

export const isOurs = (name: SubjectName): boolean => name.startsWith('actoviq');
