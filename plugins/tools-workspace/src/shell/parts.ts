// Splits a command line into everything that it would do, so that permission rules can judge each part.
import { posix } from 'node:path';
import type { Sandbox } from '@actoviq/core';
import { type Command, forEachChild, parse, type Redirect, type SyntaxNode, type Word, type WordPart } from 'unbash';
import type { ShellInput } from './command.ts';

type Argument = Command['args'][number];

/** For a line and all the scripts within it, which nested wrappers could otherwise multiply without end. */
const MAX_PARSED_CHARS = 262_144;
const MAX_DEPTH = 200;
const MAX_PARTS = 1000;
/** How far into a wrapper's arguments the command that it runs is looked for. */
const WRAPPER_REACH = 16;
/** Stands for the arguments that `xargs` adds, so that `rm *` matches `xargs rm`. */
const FED_ARGUMENTS = '"$@"';

const WRAPPERS = /^(?:builtin|command|doas|env|exec|find|nice|nohup|setsid|stdbuf|sudo|time|timeout|watch|xargs)$/;
const SHELLS = /^(?:ba|da|k|z)?sh$/;
/** Syntax that can set a variable, or run the text in one, with no command to show for it. */
const OPAQUE = /^(?:Arithmetic(?:Command|Expansion|For)|TestCommand|Coproc|Function|FileDescriptorVariable)$/;

class Unjudgeable extends Error {}

function isFixed(part: WordPart): boolean {
  return part.type === 'DoubleQuoted'
    ? part.parts.every(isFixed)
    : /^(?:Literal|SingleQuoted|AnsiCQuoted)$/.test(part.type);
}

/** Nothing, if the shell would expand it. */
const valueOf = (word: Argument): string | undefined =>
  word.type === 'Word' && (word.parts ?? []).every(isFixed) ? word.value : undefined;

function demandValue(word: Argument): string {
  const value = valueOf(word);
  if (value === undefined || value.includes('\0')) throw new Unjudgeable();
  return value;
}

/** One spelling for every way to quote a word. */
function spell(word: Argument): string {
  const value = valueOf(word);
  if (value === undefined) return word.text;
  return /^[^\s'"\\$]+$/.test(value) ? value : `'${value.replaceAll("'", "'\\''")}'`;
}

function isHarmless({ operator, target }: Redirect): boolean {
  const value = (target && valueOf(target)) ?? '';
  return value === '/dev/null' || (operator.endsWith('&') && /^(?:\d+|-)$/.test(value));
}

class Splitter {
  readonly parts = new Set<string>();
  #parsedChars = 0;

  addScript(source: string, depth: number): void {
    this.#parsedChars += source.length;
    if (this.#parsedChars > MAX_PARSED_CHARS) throw new Unjudgeable();
    this.#visit(parse(source), source, depth + 1);
  }

  #add(part: string): void {
    if (this.parts.add(part).size > MAX_PARTS) throw new Unjudgeable();
  }

  #visit(node: SyntaxNode, outer: string, depth: number): void {
    if (depth > MAX_DEPTH || (node.type === 'Script' && node.errors?.length)) throw new Unjudgeable();
    if ('script' in node && !node.script) throw new Unjudgeable();
    const source = node.type === 'Script' ? (node.source ?? outer) : outer;

    if (node.type === 'Command' && node.name) this.#addCommand(node.name, node.args, depth);
    else if (node.type === 'Assignment') this.#add(node.text);
    else if (node.type === 'For' || node.type === 'Select') this.#add(`${node.name.text}=`);
    else if (node.type === 'ParameterExpansion' && node.text !== `\${${node.parameter}}`) this.#add(node.text);
    else if (node.type === 'Redirect' && !isHarmless(node))
      this.#add(`${node.operator} ${node.target && spell(node.target)}`);
    else if (OPAQUE.test(node.type)) this.#add(source.slice(node.pos, node.end));
    forEachChild(node, (child) => this.#visit(child, source, depth + 1));
  }

  #addCommand(name: Word, args: readonly Argument[], depth: number): void {
    this.#addProgram(name, args, depth);
    if (!WRAPPERS.test(posix.basename(name.value))) return;
    // Each wrapper has options of its own, so any word that is not one may be the command.
    for (const [at, word] of args.slice(0, WRAPPER_REACH).entries()) {
      if (/^(?:-|\d|\.$)/.test(word.text) || valueOf(word) === undefined) continue;
      const isFed = [name, ...args.slice(0, at)].some(({ text }) => posix.basename(text) === 'xargs');
      this.#addProgram(word, args.slice(at + 1), depth, isFed ? [FED_ARGUMENTS] : []);
    }
  }

  #addProgram(name: Argument, args: readonly Argument[], depth: number, added: readonly string[] = []): void {
    const path = demandValue(name);
    const program = posix.basename(path);
    const rest = [...args.map(spell), ...added];
    this.#add([spell(name), ...rest].join(' '));
    if (/^\/|\.\.\//.test(path)) this.#add([program, ...rest].join(' '));

    if (program === 'eval') this.addScript(args.map(demandValue).join(' '), depth);
    const flag = SHELLS.test(program) ? rest.findIndex((word) => /^-[a-z]*c[a-z]*$/.test(word)) : -1;
    const script = flag < 0 ? undefined : args.slice(flag + 1).find((word) => !word.text.startsWith('-'));
    if (script) this.addScript(demandValue(script), depth);
  }
}

function split(line: string): string[] | undefined {
  const splitter = new Splitter();
  try {
    splitter.addScript(line, 0);
  } catch (error) {
    if (error instanceof Unjudgeable) return undefined;
    throw error;
  }
  return [...splitter.parts];
}

/**
 * The `parts` option of `permissions()` for the `shell` tool. A line that cannot be parsed, or whose program is known
 * only as it runs, has no parts and so needs approval. So does all PowerShell.
 */
export function shellParts({ dialect }: Pick<Sandbox, 'dialect'>): {
  readonly shell: (input: ShellInput) => ShellInput[] | undefined;
} {
  return {
    shell: (input) =>
      dialect === 'bash' ? split(input.command)?.map((command) => ({ ...input, command })) : undefined,
  };
}
