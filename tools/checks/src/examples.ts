import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { WORKSPACE } from './workspace.ts';

export interface Example {
  /** The page, and the line on which the example begins. */
  readonly place: string;
  /** Its lines have the numbers that they have on the page. */
  readonly code: string;
  /** What its `// →` comments say that it prints. */
  readonly prints: readonly string[];
}

/** The TypeScript on a page. A block that opens with an import begins an example, and any other continues the last. */
export function examplesOn(page: string): Example[] {
  const text = readFileSync(join(WORKSPACE, page), 'utf8');
  const examples: { place: string; code: string }[] = [];
  for (const { 1: block = '', index } of text.matchAll(/^```ts\n(.*?)^```$/gms)) {
    const line = text.slice(0, index).split('\n').length + 1;
    let example = block.startsWith('import ') ? undefined : examples.at(-1);
    if (!example) examples.push((example = { place: `${page}:${line}`, code: '' }));
    example.code += '\n'.repeat(line - example.code.split('\n').length) + block;
  }
  return examples.map((example) => ({ ...example, prints: example.code.match(/(?<=\/\/ → ).*/g) ?? [] }));
}
