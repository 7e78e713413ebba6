// The rules of who may import whom. They follow from the folders and manifests, so a new package needs no entry here.
import { globSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { basename, dirname, join, sep } from 'node:path';
import { importsOf } from './imports.ts';
import { LAYERS, listPackages, type Manifest, type Package } from './workspace.ts';

const CORE = '@actoviq/core';

const needsOf = ({ dependencies, optionalDependencies, peerDependencies }: Manifest): string[] =>
  Object.keys({ ...dependencies, ...optionalDependencies, ...peerDependencies });

function pointsUp(from: Package, name: string, packages: readonly Package[]): boolean {
  const to = packages.find(({ manifest }) => manifest.name === name);
  return !!to && LAYERS.indexOf(to.layer) > LAYERS.indexOf(from.layer);
}

function* manifestFaults(owner: Package, packages: readonly Package[]): Generator<string> {
  const { folder, layer, manifest } = owner;
  const expected = `@actoviq/${basename(folder)}`;
  if (manifest.name !== expected) yield `must be named ${expected}, after its folder`;
  if (layer === 'plugins' && (!manifest.peerDependencies?.[CORE] || manifest.dependencies?.[CORE])) {
    yield `must have ${CORE} as a peer dependency, and not as a plain one`;
  }
  for (const name of needsOf(manifest)) {
    if (manifest.name === CORE) yield `depends on ${name}: core has no dependency`;
    else if (pointsUp(owner, name, packages)) yield `depends on ${name}: dependencies point down`;
  }
}

function importFault(owner: Package, file: string, specifier: string, packages: readonly Package[]): string | void {
  const { folder, layer, manifest } = owner;
  if (specifier.startsWith('.')) {
    const isInside = join(dirname(file), specifier).startsWith(join(folder) + sep);
    return isInside ? undefined : 'another package is imported by its name';
  }
  if (manifest.name === CORE) return 'core imports only its own files';
  if (isBuiltin(specifier)) return;

  const name = specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/');
  if (pointsUp(owner, name, packages)) return 'imports point down, from apps to plugins to packages';
  if (layer === 'plugins' && specifier === `${CORE}/runtime`) return 'a plugin uses only the contracts';
  // A plugin that is built on another says so in its manifest, where its users see it.
  if (!manifest.private && !needsOf(manifest).includes(name)) return `${name} is not among its package's dependencies`;
}

/** One line for each fault in the manifests and the source. Tests may import anything. */
export function boundaryFaults(root: string): string[] {
  const packages = listPackages(root);
  return packages.flatMap((owner) => {
    const faults = [...manifestFaults(owner, packages)].map((fault) => `${owner.folder}/package.json ${fault}.`);
    for (const file of globSync(`${owner.folder}/src/**/*.{ts,tsx,mts,js,mjs}`, { cwd: root })) {
      for (const specifier of importsOf(join(root, file))) {
        const fault = importFault(owner, file, specifier, packages);
        if (fault) faults.push(`${file} imports ${specifier}: ${fault}.`);
      }
    }
    return faults;
  });
}
