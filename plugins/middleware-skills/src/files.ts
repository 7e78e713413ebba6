import { isUtf8 } from 'node:buffer';
import { type Dirent, existsSync } from 'node:fs';
import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import type { Problems, Warn } from './problems.ts';

export const MAX_FILE_BYTES = 2 ** 20;
const MAX_DEPTH = 6;
const MAX_FOLDERS = 10_000;

export async function readBytes(path: string): Promise<Uint8Array> {
  const stats = await stat(path);
  // Reading a pipe or a device might never end.
  if (!stats.isFile()) throw new Error('It is not a regular file.');
  if (stats.size > MAX_FILE_BYTES) throw new Error(`It has ${stats.size} bytes, and the limit is ${MAX_FILE_BYTES}.`);
  return readFile(path);
}

/** Gives the same text whatever the byte-order mark and the line endings. */
export function toText(bytes: Uint8Array): string {
  const text = new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8').decode(bytes);
  const isDamaged = text.includes('\0') || (text.includes('\uFFFD') && !isUtf8(bytes));
  if (isDamaged) throw new Error('It is not UTF-8 text. Save it with the UTF-8 encoding.');
  return text.replace(/\r\n?/g, '\n');
}

export const readText = async (path: string): Promise<string> => toText(await readBytes(path));

/** In a fixed order, and without what editors and package managers leave behind. */
export async function listFolder(path: string): Promise<Dirent[]> {
  const entries = await readdir(path, { withFileTypes: true });
  return entries
    .filter(({ name }) => !/^(\.|node_modules$|__pycache__$|__MACOSX$)/.test(name))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

export const pathOf = ({ parentPath, name }: Dirent): string => join(parentPath, name);

interface Search {
  /** Picks a folder's files. */
  readonly pick: (entries: Dirent[]) => Dirent[];
  /** Whether to look below a folder in which something was picked. */
  readonly descend: boolean;
}

/** Finds files under the folders, in order. It follows links, and enters each real folder once. */
export async function findFiles(folders: readonly string[], search: Search, problems: Problems): Promise<string[]> {
  const found: string[] = [];
  const seen = new Set<string>();

  async function visit(folder: string, depth: number): Promise<void> {
    const real = await realpath(folder);
    if (seen.has(real) || seen.size > MAX_FOLDERS) return;
    if (seen.add(real).size > MAX_FOLDERS) throw new Error(`The search stopped here, after ${MAX_FOLDERS} folders.`);
    if (depth > MAX_DEPTH) throw new Error(`It lies more than ${MAX_DEPTH} folders deep, and was not searched.`);
    const entries = await listFolder(folder);
    const picked = search.pick(entries.filter((entry) => !entry.isDirectory()));
    for (const entry of picked) found.push(pathOf(entry));
    if (picked.length > 0 && !search.descend) return;
    for (const entry of entries) {
      if (entry.isFile() || picked.includes(entry)) continue;
      const path = pathOf(entry);
      await problems.attempt(path, async () => (await stat(path)).isDirectory() && visit(path, depth + 1));
    }
  }

  for (const folder of folders.map((given) => resolve(given))) {
    if (existsSync(folder)) await problems.attempt(folder, () => visit(folder, 0));
    else problems.warn(folder, 'There is no such folder.');
  }
  return found;
}

/** Reads each file. Where two give the same name, the first stays. */
export async function readEach<T>(
  paths: readonly string[],
  read: (path: string, warn: Warn) => Promise<T>,
  nameOf: (value: T) => string,
  problems: Problems,
): Promise<T[]> {
  const values: T[] = [];
  const owners = new Map<string, string>();
  for (const path of paths) {
    const value = await problems.attempt(path, (warn) => read(path, warn));
    if (value === undefined) continue;
    const owner = owners.get(nameOf(value));
    if (owner) {
      problems.warn(path, `It is overridden by ${owner}, which has the same name.`);
    } else {
      owners.set(nameOf(value), path);
      values.push(value);
    }
  }
  return values;
}
