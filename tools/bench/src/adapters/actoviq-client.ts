import { actoviqAdapter } from '../actoviq/adapter.ts';
import { echoInput } from '../actoviq/echo-input.ts';

export const create = actoviqAdapter(echoInput, () => import('@actoviq/provider-openai'));
