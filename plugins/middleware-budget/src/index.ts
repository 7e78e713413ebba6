export { budgetScope, type Payer } from './accounts.ts';
export { type Budget, budget, type Cost, type Reservation, type ScopeStatus } from './budget.ts';
export type { BudgetOptions, Caps, WindowedCaps } from './options.ts';
