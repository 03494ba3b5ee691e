export { keepForUndo, undoKeptEdit } from './command-edits.ts';
export {
  adoptStoredCopy,
  approveFile,
  attachFiles,
  chooseEncoding,
  detachFiles,
  fileApprovals,
  relinkFile,
  storedFiles,
} from './edit.ts';
export type { FileEdit } from './file-edit.ts';
export {
  inspectFiles,
  keepFiles,
  placeOf,
  type FileOptions,
  type FileState,
  type InspectedFile,
} from './inspect.ts';
export { storeAhead } from './large.ts';
export type { GivenFile } from './saved-file.ts';
export { fileChanges } from './view.ts';
