import { execFile } from 'node:child_process';

const TIMEOUT_MS = 5 * 60_000;

/** Resolves to what a program printed, and rejects with it if the program fails. */
export function run(command: string, args: readonly string[], cwd: string, env: object = {}): Promise<string> {
  return new Promise((resolve, reject) => {
    execFile(command, args, { cwd, env: { ...process.env, ...env }, timeout: TIMEOUT_MS }, (error, stdout, stderr) => {
      if (error) reject(new Error(error.message + stdout));
      else resolve(stdout + stderr);
    });
  });
}
