const WINDOWS_NEEDS = ['SystemRoot', 'SystemDrive', 'ComSpec', 'PATHEXT', 'USERPROFILE', 'APPDATA', 'TEMP', 'TMP'];

/** Those of the host's variables that are named. Nothing else is ever passed on, so no key can be. */
export function inherit(names: readonly string[]): Record<string, string> {
  return Object.fromEntries(names.flatMap((name) => (process.env[name] ? [[name, process.env[name]]] : [])));
}

/** What any program needs, and what keeps it from waiting for a person. */
export function baseEnvironment(platform: NodeJS.Platform): Record<string, string> {
  return {
    ...inherit(['PATH', 'LANG', 'TZ', ...(platform === 'win32' ? WINDOWS_NEEDS : [])]),
    TERM: 'dumb',
    NO_COLOR: '1',
    PAGER: 'cat',
    GIT_TERMINAL_PROMPT: '0',
  };
}
