export { codeMode, type CodeModeOptions } from './scripts/code-mode.ts';
export type { ScriptCapabilities, ScriptOptions, ScriptResult } from './scripts/options.ts';
export { defineScript, runScript, type ScriptDefinition } from './scripts/script.ts';
