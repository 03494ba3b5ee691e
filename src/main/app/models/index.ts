export { openBudget, type Budget, type BudgetLimits } from '../../engine/estimate/budget.ts';
export type { Estimate } from '../../engine/estimate/index.ts';
export { formatDollars } from '../../engine/estimate/prices.ts';
export { checkModel } from './check-model.ts';
export { openModel } from './open-model.ts';
export { resolveModel, type PastModel, type ResolvedModel } from './resolve.ts';
