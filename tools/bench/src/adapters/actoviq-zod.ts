import * as z from 'zod';
import { actoviqAdapter } from '../actoviq/adapter.ts';

export const create = actoviqAdapter(z.object({ i: z.number() }));
