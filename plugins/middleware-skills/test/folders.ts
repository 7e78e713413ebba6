import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';

export function write(root, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return root;
}

export function folderWith(files = {}) {
  const root = mkdtempSync(join(tmpdir(), 'actoviq-skills-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  return write(root, files);
}

export const markdown = (header, body = 'Body.') => `---\n${header}\n---\n${body}\n`;
