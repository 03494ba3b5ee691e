import { damaged, type Extraction } from '../extraction.ts';
import { TextBuilder } from '../text-builder.ts';
import { paragraphVisitor } from './paragraphs.ts';
import { prefixed, relationshipsOf, walkXml, type Visitor } from './xml.ts';
import type { Zip } from './zip.ts';

/** Placeholders that hold nothing of the author's. */
const slideFurniture = new Set(['sldNum']);
const notesFurniture = new Set(['sldNum', 'sldImg', 'hdr', 'ftr', 'dt']);

function shapeVisitor(text: TextBuilder, furniture: ReadonlySet<string>): Visitor {
  const common = paragraphVisitor(text);
  let isFurniture = false;
  return {
    ...common,
    open(name, attributes, ancestors) {
      if (name === 'sp' || name === 'graphicFrame') isFurniture = false;
      else if (name === 'ph') isFurniture = furniture.has(attributes.type ?? '');
      return name === 'txBody' && isFurniture ? 'skip' : common.open(name, attributes, ancestors);
    },
  };
}

async function slidesInOrder(zip: Zip, main: string): Promise<string[]> {
  const { byId } = await relationshipsOf(zip, main);
  const slides: string[] = [];
  await walkXml(zip, main, {
    open(name, attributes) {
      // Sections list the slides a second time.
      if (name === 'extLst') return 'skip';
      if (name !== 'sldId') return undefined;
      const path = byId.get(prefixed(attributes, 'id') ?? '');
      if (!path) throw damaged();
      return void slides.push(path);
    },
  });
  return slides;
}

export async function readPptx(zip: Zip, main: string): Promise<Extraction> {
  const text = new TextBuilder();
  for (const [index, slide] of (await slidesInOrder(zip, main)).entries()) {
    const related = await relationshipsOf(zip, slide);
    text.section(`slide ${index + 1}`);
    for (const path of [slide, ...related.ofType('diagramData')])
      await walkXml(zip, path, shapeVisitor(text, slideFurniture));
    text.capture();
    for (const path of related.ofType('notesSlide'))
      await walkXml(zip, path, shapeVisitor(text, notesFurniture));
    text.endSpeakerNotes();
  }
  return { kind: 'pptx', ...text.finish(), warnings: [] };
}
