import { answer } from './answer.en.ts';
import { answerRu } from './answer.ru.ts';
import { choosing } from './choosing.en.ts';
import { choosingRu } from './choosing.ru.ts';
import { common } from './common.en.ts';
import { commonRu } from './common.ru.ts';
import { draft } from './draft.en.ts';
import { draftRu } from './draft.ru.ts';
import { editor } from './editor.en.ts';
import { editorRu } from './editor.ru.ts';
import { examples } from './examples.en.ts';
import { examplesRu } from './examples.ru.ts';
import { fields } from './fields.en.ts';
import { fieldsRu } from './fields.ru.ts';
import { flow } from './flow.en.ts';
import { flowRu } from './flow.ru.ts';
import { library } from './library.en.ts';
import { libraryRu } from './library.ru.ts';
import { preflight } from './preflight.en.ts';
import { preflightRu } from './preflight.ru.ts';
import { programs } from './programs.en.ts';
import { programsRu } from './programs.ru.ts';
import { reading } from './reading.en.ts';
import { readingRu } from './reading.ru.ts';
import { runs } from './runs.en.ts';
import { runsRu } from './runs.ru.ts';
import { scans } from './scans.en.ts';
import { scansRu } from './scans.ru.ts';
import { settings } from './settings.en.ts';
import { settingsRu } from './settings.ru.ts';
import { steps } from './steps.en.ts';
import { stepsRu } from './steps.ru.ts';
import { viewer } from './viewer.en.ts';
import { viewerRu } from './viewer.ru.ts';

export const resources = {
  en: {
    answer,
    choosing,
    common,
    draft,
    editor,
    examples,
    fields,
    flow,
    library,
    preflight,
    programs,
    reading,
    runs,
    scans,
    settings,
    steps,
    viewer,
  },
  ru: {
    answer: answerRu,
    choosing: choosingRu,
    common: commonRu,
    draft: draftRu,
    editor: editorRu,
    examples: examplesRu,
    fields: fieldsRu,
    flow: flowRu,
    library: libraryRu,
    preflight: preflightRu,
    programs: programsRu,
    reading: readingRu,
    runs: runsRu,
    scans: scansRu,
    settings: settingsRu,
    steps: stepsRu,
    viewer: viewerRu,
  },
};
