// Whether an incoming document is a chain that the library already has.
import { objectOrEmpty } from '../../chain/care.ts';
import { parseStoredJson } from '../../chain/json-text.ts';
import { without, type JsonObject } from '../../chain/json.ts';
import { readProvenance } from '../../chain/provenance.ts';
import { chainsNamed, findChainRow, versionRows, versionWithFingerprint } from '../../library/chains/rows.ts';
import type { App } from '../app.ts';
import { exportChain } from './export.ts';
import { fingerprintOf, getChain } from './saved-chain.ts';

export interface KnownChain {
  chainId: string;
  /** The version that holds the document. Undefined for the newest. */
  number?: number;
  /** It left this library as an export, so its tags are today's or older, and never news. */
  isOwnExport?: true;
}

const namesakesCompared = 10;

/** An export moves edited details into `metadata`, from wherever they were. */
const withoutDetails = (document: JsonObject): JsonObject =>
  without(document, ['metadata', 'name', ...Object.keys(readProvenance({}))]);

function ownBundled(app: App, chainId: string, document: JsonObject): KnownChain | undefined {
  if (!findChainRow(app.library, chainId)) return undefined;
  const steps = fingerprintOf(withoutDetails(document));
  const version = versionRows(app.library, chainId).find(
    ({ number }) => fingerprintOf(withoutDetails(getChain(app, chainId, number).document)) === steps,
  );
  return version && { chainId, number: version.number, isOwnExport: true };
}

/** A chain file has no id, so it is known only for as long as the chain would be exported just so. */
function ownFile(app: App, document: JsonObject, fingerprint: string): KnownChain | undefined {
  const name = readProvenance(document).display_name;
  const row = (name === null ? [] : chainsNamed(app.library, name))
    .slice(0, namesakesCompared)
    .find(
      ({ id }) =>
        fingerprintOf(objectOrEmpty(parseStoredJson(exportChain(app, getChain(app, id))))) === fingerprint,
    );
  return row && { chainId: row.id, isOwnExport: true };
}

export function knownChain(
  app: App,
  { document, fingerprint }: { document: JsonObject; fingerprint: string },
  exportedFrom?: string,
): KnownChain | undefined {
  return (
    (exportedFrom === undefined ? undefined : ownBundled(app, exportedFrom, document)) ??
    versionWithFingerprint(app.library, fingerprint) ??
    ownFile(app, document, fingerprint)
  );
}
