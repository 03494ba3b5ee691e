import { RepriseError } from '../../messages/errors/index.ts';
import { asBuffer, damaged, limits, megabyte, type Extraction } from './extraction.ts';
import { pictureType } from './format.ts';

function isCutOff(bytes: Buffer, mediaType: string | undefined): boolean {
  if (mediaType === 'image/png') return bytes.lastIndexOf('IEND') < 0;
  if (mediaType === 'image/jpeg') return bytes.lastIndexOf('ffd9', undefined, 'hex') < 0;
  return mediaType === 'image/webp' && bytes.readUInt32LE(4) > bytes.length;
}

export function readPicture(bytes: Uint8Array): Extraction {
  if (bytes.length > limits.pictureMegabytes * megabyte)
    throw new RepriseError('picture-too-large', { megabytes: limits.pictureMegabytes });
  const mediaType = pictureType(bytes);
  if (isCutOff(asBuffer(bytes), mediaType)) throw damaged();
  return { kind: 'image', text: '', places: [], tables: [], mediaType, warnings: [] };
}
