/**
 * Arguments that run a script in bash. One pipe takes both outputs, which keeps them in order. The script is an
 * argument throughout, and is never spliced into other code.
 */
export function bashArguments(bash: string, script: string, memoryMb?: number): string[] {
  const limit = memoryMb === undefined ? '' : `ulimit -d ${memoryMb * 1024} && `;
  return ['-c', `${limit}exec "$0" --noprofile --norc -c -- "$1" 2>&1`, bash, script];
}

/** Encoded, since Windows has no quoting that every program reads alike. */
export function powershellArguments(script: string): string[] {
  const preamble = "[Console]::OutputEncoding = [Text.Encoding]::UTF8; $ProgressPreference = 'SilentlyContinue'";
  const encoded = Buffer.from(`${preamble}\n${script}`, 'utf16le').toString('base64');
  return ['-NoLogo', '-NoProfile', '-NonInteractive', '-OutputFormat', 'Text', '-EncodedCommand', encoded];
}
