export {
  chainSummary,
  listChainIds,
  listChains,
  listTags,
  type ChainFilter,
  type ChainOrder,
  type ChainSummary,
  type Tag,
} from './browse.ts';
export { deleteTag, editChain, markFavourite, renameTags, tagChains } from './details.ts';
export { exportChain } from './export.ts';
export { findChain, lookUpChain } from './find.ts';
export { chainOfEntity, saveChain, type ChainSource, type SaveOutcome } from './save.ts';
export { chainToday, getChain, type SavedChain } from './saved-chain.ts';
export {
  duplicateChain,
  listVersions,
  restoreVersion,
  saveVersion,
  saveVersionFromFile,
  type Version,
} from './versions.ts';
