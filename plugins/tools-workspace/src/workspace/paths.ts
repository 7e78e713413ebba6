import { posix } from 'node:path';
import { ActoviqError } from '@actoviq/core';

const MAX_PATH_CHARS = 4096;
/** Windows reads these as a drive, a stream, a device, or another spelling of a name. */
const WINDOWS_TRAPS = /:|[. ]$|^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/i;

export const outside = (path: string): ActoviqError =>
  new ActoviqError('outside_workspace', `"${path}" is not a path within the workspace. Give one relative to its root.`);
export const notFound = (path: string): ActoviqError =>
  new ActoviqError('path_not_found', `"${path}" does not exist in the workspace.`);
export const notAFile = (path: string): ActoviqError => new ActoviqError('not_a_file', `"${path}" is not a file.`);
export const notAFolder = (path: string): ActoviqError =>
  new ActoviqError('not_a_folder', `"${path}" uses a file as a folder.`);
export const conflict = (path: string): ActoviqError =>
  new ActoviqError(
    'workspace_conflict',
    `"${path}" was changed by something else, and was not written. Read it again.`,
  );

/** Absolute paths are refused even within the root, so that a permission rule on a path has one spelling to match. */
export function normalize(path: string, isWindows = process.platform === 'win32'): string {
  if (path.length > MAX_PATH_CHARS || path.includes('\0')) {
    throw new ActoviqError('invalid_input', `A path must have at most ${MAX_PATH_CHARS} characters, and no NUL.`);
  }
  const normal = posix.normalize(isWindows ? path.replaceAll('\\', '/') : path);
  const names = normal.split('/').filter((name) => name && name !== '.');
  if (normal.startsWith('/') || names[0] === '..') throw outside(path);
  if (isWindows && names.some((name) => WINDOWS_TRAPS.test(name))) throw outside(path);
  return names.join('/') || '.';
}

export const compareText = (a: string, b: string): number => (a < b ? -1 : Number(a > b));
