import type { Service } from '../contracts/program.ts';
import { ActoviqError } from '../errors.ts';

export function runtimeClosed(): ActoviqError {
  return new ActoviqError('runtime_closed', 'The runtime has been closed. Create another to start more runs.');
}

/** Opens each service on first use, once, and tries again after a failed open. */
export class Services {
  readonly #opening = new Map<Service<unknown>, Promise<unknown>>();
  /** In the order they finished opening, so that a service is closed before those it opened for itself. */
  readonly #closers: (() => unknown)[] = [];
  #closed = false;

  readonly get = <T>(service: Service<T>): Promise<T> => {
    if (this.#closed) return Promise.reject(runtimeClosed());
    let opening = this.#opening.get(service);
    if (!opening) {
      this.#opening.set(service, (opening = this.#open(service)));
      opening.catch(() => this.#opening.delete(service));
    }
    return opening as Promise<T>;
  };

  /** Closes every service, in reverse order, even if some fail. */
  async close(onFailure: (error: unknown) => void): Promise<void> {
    this.#closed = true;
    await Promise.allSettled(this.#opening.values());
    for (const close of this.#closers.splice(0).reverse()) await Promise.resolve().then(close).catch(onFailure);
  }

  async #open<T>(service: Service<T>): Promise<T> {
    const instance = await service.open();
    this.#closers.push(() => service.close?.(instance));
    return instance;
  }
}
