import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

export const WORKSPACE = resolve(import.meta.dirname, '../../..');

/** The folders that hold packages, from the bottom of the house to the top. */
export const LAYERS = ['packages', 'plugins', 'apps', 'tools'] as const;

type Ranges = Readonly<Record<string, string>>;

export interface Manifest {
  readonly name: string;
  readonly version?: string;
  readonly private?: boolean;
  readonly exports?: Readonly<Record<string, unknown>>;
  readonly dependencies?: Ranges;
  readonly optionalDependencies?: Ranges;
  readonly peerDependencies?: Ranges;
}

export interface Package {
  readonly layer: (typeof LAYERS)[number];
  /** From the workspace's root, as in `packages/core`. */
  readonly folder: string;
  readonly manifest: Manifest;
}

export const readManifest = (folder: string): Manifest =>
  JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as Manifest;

export function listPackages(root = WORKSPACE): Package[] {
  return LAYERS.filter((layer) => existsSync(join(root, layer))).flatMap((layer) =>
    readdirSync(join(root, layer))
      .map((name) => `${layer}/${name}`)
      .filter((folder) => existsSync(join(root, folder, 'package.json')))
      .map((folder) => ({ layer, folder, manifest: readManifest(join(root, folder)) })),
  );
}
