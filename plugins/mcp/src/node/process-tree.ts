import { type ChildProcess, execFile } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';

const GRACE_MS = 1000;
const POLL_MS = 10;

/** Whether the group had a member to take the signal. */
function signalGroup(leader: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(-leader, signal);
  } catch {
    return false;
  }
}

async function waitWhile(isRunning: () => boolean): Promise<void> {
  const deadline = performance.now() + GRACE_MS;
  while (isRunning() && performance.now() < deadline) await sleep(POLL_MS);
}

/** Closes the input, then asks the whole tree to stop, then kills it. On POSIX the child must lead its own group. */
export async function stopTree(child: ChildProcess): Promise<void> {
  const { pid } = child;
  if (pid === undefined) return;
  const isRunning = (): boolean => child.exitCode === null && child.signalCode === null;
  child.stdin?.end();
  await waitWhile(isRunning);
  if (process.platform === 'win32') {
    // Windows has no way to ask a console process, and may have given the id of one that has ended to another.
    if (isRunning()) await new Promise((done) => execFile('taskkill', ['/pid', `${pid}`, '/t', '/f'], done));
  } else if (signalGroup(pid, 'SIGTERM')) {
    await waitWhile(() => signalGroup(pid, 0));
    signalGroup(pid, 'SIGKILL');
  }
  await waitWhile(isRunning);
}
