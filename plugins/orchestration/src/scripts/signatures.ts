// JSON Schema as TypeScript, which models read better and in fewer tokens.
import type { Schema } from '@actoviq/core';
import { jsonSchemaOf } from '@actoviq/core/util';

type Convert = Schema['~standard']['jsonSchema']['input'];
type Converters = { readonly input: Convert; readonly output?: Convert };

interface Node {
  readonly type?: string | readonly string[];
  readonly description?: string;
  readonly const?: unknown;
  readonly enum?: readonly unknown[];
  readonly anyOf?: readonly Node[];
  readonly oneOf?: readonly Node[];
  readonly allOf?: readonly Node[];
  readonly items?: Node | boolean;
  readonly prefixItems?: readonly Node[];
  readonly properties?: Readonly<Record<string, Node>>;
  readonly required?: readonly string[];
  readonly additionalProperties?: Node | boolean;
  readonly $ref?: string;
}

/** Constraints that a type cannot express. */
const NOTED = ['format', 'pattern', 'minimum', 'maximum', 'minLength', 'maxLength', 'minItems', 'maxItems', 'default'];

export const propertyName = (name: string): string => (/^[a-z_$][\w$]*$/i.test(name) ? name : JSON.stringify(name));

export const comment = (text: string | undefined): string => (text ? `/** ${text.replaceAll('*/', '* /')} */ ` : '');

const grouped = (type: string): string => (/ [|&] /.test(type) ? `(${type})` : type);

function notesOn(node: Node): string {
  const constraints = Object.entries(node)
    .filter(([name, value]) => NOTED.includes(name) && Math.abs(Number(value)) !== Number.MAX_SAFE_INTEGER)
    .filter(([name]) => name !== 'pattern' || !('format' in node))
    .map(([name, value]) => `@${name} ${JSON.stringify(value)}`);
  const notes = [node.description, node.type === 'integer' && '@integer', ...constraints];
  return comment(notes.filter(Boolean).join(' '));
}

/** Each type that a schema refers to is declared once under a name, so recursion and sharing cost nothing. */
export class Types {
  readonly declarations: string[] = [];
  #count = 0;

  ofInput(schema: Schema, owner: string): string {
    const root: Node = jsonSchemaOf(schema, owner);
    return this.#printer(root)(root);
  }

  ofOutput(schema: Schema | undefined): string {
    if (!schema) return 'unknown';
    const converters: Converters = schema['~standard'].jsonSchema;
    let root: Node;
    try {
      root = (converters.output ?? converters.input)({ target: 'draft-2020-12' });
    } catch {
      // An output that is transformed has no JSON Schema, and the tool is usable all the same.
      return 'unknown';
    }
    return this.#printer(root)(root);
  }

  #printer(root: Node): (node: Node) => string {
    const names = new Map<string, string>();

    const named = (ref: string): string => {
      let name = names.get(ref);
      if (name) return name;
      names.set(ref, (name = `T${++this.#count}`));
      const path = ref.split('/').map((part) => part.replaceAll('~1', '/').replaceAll('~0', '~'));
      const target = path.slice(1).reduce<unknown>((node, part) => Reflect.get(Object(node) as object, part), root);
      this.declarations.push(`type ${name} = ${print(path[0] === '#' ? (target as Node | undefined) : undefined)};`);
      return name;
    };

    const object = ({ properties = {}, required = [], additionalProperties: rest }: Node): string => {
      const fields = Object.entries(properties).map(
        ([name, node]) => `${notesOn(node)}${propertyName(name)}${required.includes(name) ? '' : '?'}: ${print(node)}`,
      );
      if (rest ?? fields.length === 0) fields.push(`[key: string]: ${print(rest)}`);
      return fields.length > 0 ? `{ ${fields.join('; ')} }` : '{}';
    };

    const print = (node: Node | boolean | undefined): string => {
      if (typeof node !== 'object') return 'unknown';
      const { $ref, type = node.properties ? 'object' : 'unknown', anyOf = node.oneOf, allOf, prefixItems } = node;
      if ($ref) return named($ref);
      const values = 'const' in node ? [node.const] : node.enum;
      if (values) return values.map((value) => JSON.stringify(value)).join(' | ');
      if (anyOf && !node.properties) return anyOf.map(print).join(' | ');
      if (allOf && !node.properties) return allOf.map(print).map(grouped).join(' & ');
      if (typeof type !== 'string') return type.map((one) => print({ ...node, type: one })).join(' | ');
      if (type === 'object') return object(node);
      if (prefixItems) return `[${prefixItems.map(print).join(', ')}]`;
      if (type === 'array') return `${grouped(print(node.items))}[]`;
      return type === 'integer' ? 'number' : type;
    };
    return print;
  }
}
