import { existsSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import { ActoviqError } from '@actoviq/core';
import { messageOf } from '@actoviq/core/util';
import { type Browser, chromium } from 'playwright-core';

const PROGRAMS = ['chromium', 'chromium-browser', 'google-chrome'];

/** What Chromium needs. Provider keys are not among them. */
const PASSED_VARIABLES = /^(PATH|HOME|TMPDIR|TE?MP|TZ|LANG|LC_\w+|XDG_\w+|LD_LIBRARY_PATH|SYSTEMROOT|LOCALAPPDATA)$/i;

const FLAGS = [
  // Only the proxy resolves names, and nothing leaves over UDP, which it cannot carry.
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  '--disable-quic',
  '--webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--js-flags=--max-old-space-size=256',
];

function findOnPath(): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter).filter((folder) => isAbsolute(folder));
  return PROGRAMS.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

export async function launch(executablePath = findOnPath()): Promise<Browser> {
  try {
    return await chromium.launch({
      executablePath,
      args: FLAGS,
      ignoreDefaultArgs: ['--disable-popup-blocking'],
      env: Object.fromEntries(Object.entries(process.env).filter(([name]) => PASSED_VARIABLES.test(name))),
      // Playwright switches the sandbox off by default. As root, Chromium does not start with it.
      chromiumSandbox: process.getuid?.() !== 0,
      // The host decides what a signal does.
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    });
  } catch (cause) {
    const message = `Chromium did not start. Install it, or give its executablePath. ${messageOf(cause)}`;
    throw new ActoviqError('browser_unavailable', message, { cause });
  }
}
