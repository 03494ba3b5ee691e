export { backUpLibrary, restoreLibrary } from './backup.ts';
export {
  deleteItems,
  emptyBin,
  findInBin,
  findItems,
  listBin,
  restoreItems,
  type ChainAndRunIds,
} from './bin.ts';
export { storageReport } from './storage.ts';
