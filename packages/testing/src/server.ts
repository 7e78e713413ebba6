export { modelServer } from './server/model-server.ts';
export type * from './server/types.ts';
