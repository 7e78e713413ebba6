// Ends a process and everything that it has started.
import { execFile } from 'node:child_process';
import { win32 } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const GRACE_MS = 1000;

/** A failure gives no output: the process that the program was to find or end may have gone already. */
export const outputOf = (file: string, args: readonly string[], env?: NodeJS.ProcessEnv): Promise<string> =>
  new Promise((resolve) => {
    execFile(file, args, { env, timeout: 10_000, windowsHide: true }, (_error, stdout) => resolve(stdout));
  });

/** Returns whether anything was there. A negative id names a process group. */
export function signalProcess(id: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(id, signal);
  } catch {
    return false;
  }
}

/** The leader's group, and those that its descendants have made, as `setsid` and job control do. */
async function groupsUnder(leader: number): Promise<Set<number>> {
  const listing = await outputOf('/bin/ps', ['-A', '-o', 'pid=,ppid=,pgid=']);
  const rows = listing.split('\n').map((row) => row.trim().split(/\s+/).map(Number));
  const children = Map.groupBy(rows, ([, parent]) => parent);
  const members = new Set([leader]);
  const groups = new Set([leader]);
  for (const member of members) {
    for (const [id = leader, , group = leader] of children.get(member) ?? []) {
      members.add(id);
      if (members.has(group)) groups.add(group);
    }
  }
  return groups;
}

/** Asks, and then insists once the leader has exited or a grace period has passed. */
export async function killTree(leader: number, exited: Promise<unknown>): Promise<void> {
  if (process.platform === 'win32') {
    const taskkill = win32.join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'taskkill.exe');
    await outputOf(taskkill, ['/pid', String(leader), '/t', '/f']);
    return;
  }
  const groups = await groupsUnder(leader);
  for (const group of groups) signalProcess(-group, 'SIGTERM');
  await Promise.race([exited, sleep(GRACE_MS, undefined, { ref: false })]);
  for (const group of groups) signalProcess(-group, 'SIGKILL');
}
