export { type Otel, otel, type OtelOptions } from './otel.ts';
