import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** `effect` and `repeat` name an effect. The rest are acknowledgements: what the runtime has told a caller. */
export type Fact = 'effect' | 'repeat' | 'accepted' | 'completed' | 'steered' | 'approved';

/** What has happened outside the store. Each fact is an empty file, which a kill cannot leave half written. */
export class World {
  readonly database: string;
  readonly #folder: string;

  constructor(folder: string) {
    this.database = join(folder, 'agents.db');
    this.#folder = join(folder, 'facts');
    mkdirSync(this.#folder, { recursive: true });
  }

  /** Unlike a well-made service, it does not deduplicate: it tells. */
  perform(effect: string): void {
    try {
      writeFileSync(this.#fileOf('effect', effect), '', { flag: 'wx' });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
      this.note('repeat', effect);
    }
  }

  note(fact: Fact, name: string): void {
    writeFileSync(this.#fileOf(fact, name), '');
  }

  has(fact: Fact, name: string): boolean {
    return existsSync(this.#fileOf(fact, name));
  }

  all(fact: Fact): string[] {
    const files = readdirSync(this.#folder).filter((file) => file.startsWith(`${fact}=`));
    return files.map((file) => decodeURIComponent(file.slice(fact.length + 1)));
  }

  #fileOf(fact: Fact, name: string): string {
    return join(this.#folder, `${fact}=${encodeURIComponent(name)}`);
  }
}
