// The outside world: a shop that pays out every refund it is sent, and writes each in a ledger file.
import { once } from 'node:events';
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { say } from './narrator.ts';

export interface Order {
  readonly id: string;
  readonly item: string;
  readonly amount: string;
}

export interface Refund {
  readonly id: string;
  readonly orderId: string;
  readonly amount: string;
  /** The caller's own name for it. */
  readonly reference: string;
}

export interface Shop {
  readonly url: string;
  ledger(): Refund[];
  close(): Promise<void>;
}

const ORDERS: readonly Order[] = [{ id: '17', item: 'Glass teapot', amount: '$42.00' }];

function findOrder(orderId: string | null): Order {
  const order = ORDERS.find(({ id }) => id === orderId);
  if (!order) throw new Error(`There is no order ${orderId}.`);
  return order;
}

/** `beforeReceipt` runs once a refund is in the ledger, and before the caller is told. */
export async function openShop(ledgerFile: string, beforeReceipt: () => Promise<void>): Promise<Shop> {
  writeFileSync(ledgerFile, '');

  function ledger(): Refund[] {
    const lines = readFileSync(ledgerFile, 'utf8').split('\n').filter(Boolean);
    return lines.map((line) => JSON.parse(line) as Refund);
  }

  async function payOut({ orderId, reference }: Refund): Promise<Refund> {
    const refund = { id: `refund-${ledger().length + 1}`, orderId, amount: findOrder(orderId).amount, reference };
    appendFileSync(ledgerFile, `${JSON.stringify(refund)}\n`);
    say('shop', `Paid out ${refund.amount} for order ${orderId}.`);
    await beforeReceipt();
    return refund;
  }

  async function answer(request: IncomingMessage): Promise<unknown> {
    const { pathname, searchParams } = new URL(request.url ?? '/', 'http://127.0.0.1');
    if (pathname === '/orders') return findOrder(searchParams.get('id'));
    if (request.method === 'POST') return payOut((await json(request)) as Refund);
    return ledger().filter(({ reference }) => reference === searchParams.get('reference'));
  }

  const server = createServer((request, response) => {
    answer(request).then(
      (body) => response.end(JSON.stringify(body)),
      (error: Error) => response.writeHead(400).end(error.message),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return { url: `http://127.0.0.1:${port}`, ledger, close: () => server[Symbol.asyncDispose]() };
}
