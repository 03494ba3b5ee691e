import { createCanvas, loadImage } from '@napi-rs/canvas';
import { asBuffer, damaged } from './extraction.ts';

/** Model servers scale a picture to about this size themselves, and some refuse a request with many larger ones. */
const longestSide = 2000;
const mostPixels = 2e6;
const quality = 80;

/** A JPEG of the picture on white, the right way up, and no larger than a model takes. */
export async function scaledPicture(bytes: Uint8Array): Promise<Uint8Array> {
  const picture = await loadImage(asBuffer(bytes)).catch(() => Promise.reject(damaged()));
  const { width, height } = picture;
  const scale = Math.min(1, longestSide / Math.max(width, height), Math.sqrt(mostPixels / (width * height)));
  const canvas = createCanvas(Math.ceil(width * scale), Math.ceil(height * scale));
  const context = canvas.getContext('2d');
  context.fillStyle = 'white';
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.imageSmoothingQuality = 'high';
  context.drawImage(picture, 0, 0, canvas.width, canvas.height);
  return canvas.encode('jpeg', quality);
}
