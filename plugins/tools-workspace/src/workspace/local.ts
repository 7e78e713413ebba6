import type { Dirent, Stats } from 'node:fs';
import { lstat, readdir, readFile, readlink, realpath } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { ActoviqError, type FileQuery, type Workspace, type WorkspaceEntry } from '@actoviq/core';
import { compareText, conflict, normalize, notAFile, notAFolder, notFound, outside } from './paths.ts';
import { replaceFile } from './replace.ts';
import { findFiles, findLines } from './ripgrep.ts';

interface Place {
  /** The real paths of the root and of the file. */
  readonly root: string;
  readonly file: string;
  readonly path: string;
  readonly stats: Stats | undefined;
}

const MAX_FILE_MB = 64;
const MAX_LINKS = 40;

function ifMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT') throw error;
}

/** Like `realpath`, for a file that need not exist. A link to nothing is followed too, as a write would follow it. */
async function realPathOf(path: string, links = 0): Promise<string> {
  const real = await realpath(path).catch(ifMissing);
  if (real) return real;
  const folder = await realPathOf(dirname(path), links);
  const file = join(folder, basename(path));
  if (!(await lstat(file).catch(ifMissing))?.isSymbolicLink()) return file;
  if (links === MAX_LINKS) throw new ActoviqError('invalid_input', `The link "${basename(path)}" leads in a circle.`);
  return realPathOf(resolve(folder, await readlink(file)), links + 1);
}

async function locate(folder: string, given: string): Promise<Place> {
  const root = await realpath(folder).catch(ifMissing);
  if (!root) throw new ActoviqError('workspace_missing', `The workspace ${folder} does not exist.`);
  const file = await realPathOf(join(root, normalize(given))).catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'ENOTDIR' ? notAFolder(given) : error;
  });
  const within = relative(root, file);
  const names = within.split(sep);
  if (names[0] === '..' || isAbsolute(within)) throw outside(given);
  return { root, file, path: names.join('/') || '.', stats: await lstat(file).catch(ifMissing) };
}

function kindOf(entry: Dirent): WorkspaceEntry['kind'] {
  if (entry.isSymbolicLink()) return 'link';
  if (entry.isDirectory()) return 'directory';
  return entry.isFile() ? 'file' : 'other';
}

/** The files under a folder of this machine. Its searches skip what `.gitignore` names, and follow no link. */
export function localWorkspace(path: string): Workspace & { readonly root: string } {
  if (!path) throw new ActoviqError('invalid_definition', 'localWorkspace() needs the path of a folder.');
  const folder = resolve(path);

  async function locateFile(given: string): Promise<Place> {
    const place = await locate(folder, given);
    // Opening a pipe or a device could wait for ever.
    if (place.stats && !place.stats.isFile()) throw notAFile(given);
    return place;
  }

  async function search<Q extends FileQuery, R>(query: Q, find: (root: string, query: Q) => Promise<R>): Promise<R> {
    const { root, path, stats } = await locate(folder, query.path ?? '.');
    if (!stats) throw notFound(path);
    if (!stats.isFile() && !stats.isDirectory()) throw notAFile(path);
    return find(root, { ...query, path });
  }

  return {
    id: folder,
    root: folder,
    resolve: async (given) => (await locate(folder, given)).path,

    async read(given) {
      const { file, stats } = await locateFile(given);
      if (stats && stats.size > MAX_FILE_MB * 2 ** 20) {
        throw new ActoviqError('file_too_large', `"${given}" is over ${MAX_FILE_MB} MB. Search it with grep.`);
      }
      return readFile(file).catch(ifMissing);
    },

    async write(given, bytes, replaces) {
      const { file, path, stats } = await locateFile(given);
      if (/(?:^|\/)\.git(?:\/|$)/i.test(path)) {
        throw new ActoviqError('path_protected', `"${given}" belongs to git, which would run what is written there.`);
      }
      if (!(await replaceFile(file, stats, bytes, replaces))) throw conflict(given);
    },

    async list(given) {
      const { file, stats } = await locate(folder, given);
      if (!stats?.isDirectory()) throw stats ? notAFolder(given) : notFound(given);
      const entries = await readdir(file, { withFileTypes: true });
      return entries
        .map((entry) => ({ name: entry.name, kind: kindOf(entry) }))
        .sort((a, b) => compareText(a.name, b.name));
    },

    glob: (query) => search(query, findFiles),
    grep: (query) => search(query, findLines),
  };
}
