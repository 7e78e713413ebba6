import { readFileSync } from 'node:fs';
import type { Profiler } from 'node:inspector';
import { basename } from 'node:path';

const SHOWN_FUNCTIONS = 25;

/** The functions with the most self time, leaving out the time that the process was idle. */
export function summariseProfile(file: string): string {
  const { nodes } = JSON.parse(readFileSync(file, 'utf8')) as Profiler.Profile;
  const callers = new Map(
    nodes.flatMap(({ callFrame, children = [] }) => children.map((id) => [id, callFrame] as const)),
  );
  const hits = new Map<string, number>();
  let total = 0;
  for (const { id, callFrame, hitCount = 0 } of nodes) {
    const { functionName, url, lineNumber } = callFrame;
    if (functionName === '(idle)') continue;
    const name = functionName || (url ? '(anonymous)' : `(native, under ${callers.get(id)?.functionName})`);
    const place = url ? `${name} ${basename(url)}:${lineNumber + 1}` : name;
    hits.set(place, (hits.get(place) ?? 0) + hitCount);
    total += hitCount;
  }
  return [...hits]
    .sort(([, a], [, b]) => b - a)
    .slice(0, SHOWN_FUNCTIONS)
    .map(([place, count]) => `${((count / total) * 100).toFixed(1).padStart(5)}%  ${place}`)
    .join('\n');
}
