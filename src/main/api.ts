// What `import 'reprise-desktop'` gives. Every name here is a promise to keep it working, so add with care.
export {
  createChain,
  getCareMetadata,
  loadChain,
  saveChain,
  setCareMetadata,
  type Chain,
} from './api/chain.ts';
export { buildContext, type ContextOptions, type RunContext } from './api/context.ts';
export type { Model, ModelFunction, ModelServer } from './api/model.ts';
export { preflight, runChain, type Preflight, type Run, type RunOptions, type Tool } from './api/run.ts';
export { savedRun, type SavedRun } from './api/saved-run.ts';
export type { Claim } from './app/answers/sources.ts';
export { CARE_METADATA_NAMESPACE, type CareFields, type CareMetadata } from './chain/care.ts';
export type { Json, JsonObject } from './chain/json.ts';
export { toTypedStep } from './chain/legacy-step.ts';
export { RepriseError } from './messages/errors/index.ts';
