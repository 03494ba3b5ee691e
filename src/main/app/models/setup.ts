// All that the command line needs to set models up.
export { changeRecord, type ModelFacts } from './facts.ts';
export { addEndpoint, changeEndpoint, describeModels, removeEndpoint, type ModelOverview } from './manage.ts';
export { mapModel } from './mapping.ts';
export { listModels, tryModel } from './probe.ts';
export { requireModel } from './resolve.ts';
