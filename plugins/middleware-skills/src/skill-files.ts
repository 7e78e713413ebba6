import { createHash } from 'node:crypto';
import type { Dirent } from 'node:fs';
import { stat } from 'node:fs/promises';
import { basename, dirname, relative, sep } from 'node:path';
import * as z from 'zod';
import { findFiles, listFolder, MAX_FILE_BYTES, pathOf, readBytes, readEach, readText } from './files.ts';
import { displayName, names, optional, parseMarkdown, prose } from './front-matter.ts';
import { type Problem, Problems, type Warn } from './problems.ts';

export interface BundledFile {
  /** From the skill's folder, with forward slashes. */
  readonly path: string;
  /** SHA-256, in hex. A file that is too large for the model to read has none. */
  readonly digest?: string;
}

export interface Skill {
  readonly name: string;
  readonly description: string;
  /** The Markdown after the front matter. */
  readonly instructions: string;
  readonly folder: string;
  readonly files: readonly BundledFile[];
  readonly license?: string;
  readonly compatibility?: string;
  readonly metadata?: Readonly<Record<string, unknown>>;
  /** For the host to read. A skill cannot grant itself anything. */
  readonly allowedTools?: readonly string[];
  /** The model is neither told of it nor able to load it. */
  readonly disableModelInvocation?: boolean;
}

const MAX_BUNDLED_ENTRIES = 1000;
const MAX_DESCRIPTION_CHARS = 1024;

const skillHeader = () =>
  z.object({
    name: optional(displayName()),
    description: prose(),
    license: optional(prose()),
    compatibility: optional(prose()),
    metadata: optional(z.record(z.string(), z.unknown())),
    allowedTools: names().optional(),
    disableModelInvocation: optional(z.stringbool()),
  });

const isManifest = ({ name }: Dirent): boolean => name.toLowerCase() === 'skill.md';

export const sha256 = (bytes: Uint8Array): string => createHash('sha256').update(bytes).digest('hex');

/** Links are left out, since they could lead the model to any file on the machine. */
async function listBundle(root: string, warn: Warn): Promise<BundledFile[]> {
  const files: BundledFile[] = [];
  const queue = (await listFolder(root)).filter((entry) => !isManifest(entry));
  for (const [index, entry] of queue.entries()) {
    if (index === MAX_BUNDLED_ENTRIES) {
      warn(`Its folder holds more than ${MAX_BUNDLED_ENTRIES} files and folders. The rest are left out.`);
      break;
    }
    const location = pathOf(entry);
    const path = relative(root, location).replaceAll(sep, '/');
    if (entry.isDirectory()) for (const child of await listFolder(location)) queue.push(child);
    else if (!entry.isFile()) warn(`${path} is a link or a special file, and is left out.`);
    else if ((await stat(location)).size > MAX_FILE_BYTES) files.push({ path });
    else files.push({ path, digest: sha256(await readBytes(location)) });
  }
  return files;
}

async function readSkill(path: string, header: ReturnType<typeof skillHeader>, warn: Warn): Promise<Skill> {
  const folder = dirname(path);
  const { fields, body, lineOf } = parseMarkdown(await readText(path), header, warn);
  const { name = basename(folder), description } = fields;
  // The format forbids these, but skills in the wild do them, and they do no harm.
  if (name !== basename(folder) || !/^[a-z\d]+(-[a-z\d]+)*$/.test(name))
    warn('The name should be that of the folder, in lowercase letters, digits and hyphens.', lineOf('name'));
  if (description.length > MAX_DESCRIPTION_CHARS)
    warn(`The description should have at most ${MAX_DESCRIPTION_CHARS} characters.`, lineOf('description'));
  return { ...fields, name, instructions: body, folder, files: await listBundle(folder, warn) };
}

/** Reads every `SKILL.md` in or under the folders. Where two skills share a name, the earlier folder wins. */
export async function loadSkills(folders: readonly string[]): Promise<{ skills: Skill[]; problems: Problem[] }> {
  const problems = new Problems();
  const header = skillHeader();
  const paths = await findFiles(folders, { pick: (entries) => entries.filter(isManifest), descend: false }, problems);
  const read = (path: string, warn: Warn) => readSkill(path, header, warn);
  return { skills: await readEach(paths, read, ({ name }) => name, problems), problems: problems.list };
}
