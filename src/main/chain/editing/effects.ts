// What an edit of the structure changes without touching it: whose entry `$history[n]` is, and whose result is the answer.
import { depthsOf, dependantsOf, stepsBelow } from '../graph.ts';
import { own, type JsonObject } from '../json.ts';
import { parseReference } from '../reference.ts';
import { roleWith } from '../step-traits.ts';
import { choicesOf } from './branches.ts';
import { valuesOfKind, type Forms } from './form.ts';
import { configOf, stepsOf, type WrittenStep } from './steps.ts';

/** Each list has several steps if a branch decides among them. */
export interface SideEffect {
  /** The step that reads the history, and the reference. Without it, this is about the chain's answer. */
  reader?: { step: WrittenStep; source: string };
  was: WrittenStep[];
  becomes: WrittenStep[];
}

/** The steps that run if each branch is taken one way, in the order of their history entries. */
type Course = WrittenStep[];

const mostCourses = 64;

function coursesOf(steps: WrittenStep[], depth: (step: WrittenStep) => number, forms: Forms): Course[] {
  const dependants = dependantsOf(steps);
  const ordered = steps.toSorted((left, right) => depth(left) - depth(right));
  return ordered.reduce<Course[]>(
    (courses, chooser) => {
      const ways = choicesOf(chooser, forms).map((to) => stepsBelow(dependants, to, chooser.number).add(to));
      if (ways.length === 0) return courses;
      const taken = (course: Course): Course[] =>
        ways.map((way) => course.filter((step) => depth(step) <= depth(chooser) || way.has(step.number)));
      return courses
        .flatMap((course) => (course.includes(chooser) ? taken(course) : [course]))
        .slice(0, mostCourses);
    },
    [ordered],
  );
}

interface Meaning {
  /** By reference, the steps whose entry it may be. */
  reads: (step: WrittenStep) => Map<string, WrittenStep[]>;
  answering: WrittenStep[];
}

function meaningOf(chain: JsonObject, forms: Forms): Meaning {
  const depths = depthsOf(stepsOf(chain));
  const depth = ({ number }: WrittenStep): number => depths.get(number) ?? Number.MAX_SAFE_INTEGER;
  const courses = coursesOf(stepsOf(chain), depth, forms);
  const indexes = new Map(
    courses.map((course) => [
      course,
      { members: new Set(course), countUpTo: new Map(course.map((step, index) => [depth(step), index + 1])) },
    ]),
  );
  const inAny = (pick: (course: Course) => WrittenStep | undefined): WrittenStep[] => [
    ...new Set(courses.flatMap((course) => pick(course) ?? [])),
  ];
  const works = (step: WrittenStep): boolean =>
    roleWith(own(forms.types, step.type), configOf(step)) !== 'bookkeeping';

  function reads(step: WrittenStep): Map<string, WrittenStep[]> {
    const { loop_config: loop, ...fields } = { ...forms.common, ...own(forms.types, step.type)?.fields };
    const writers = (source: unknown, lastWave: number): [string, WrittenStep[]][] => {
      const reference = parseReference(String(source));
      if (reference.kind !== 'history-entry') return [];
      const writer = (course: Course): WrittenStep | undefined => {
        const { members, countUpTo } = indexes.get(course) ?? {};
        const count = members?.has(step) ? (countUpTo?.get(lastWave) ?? 0) : 0;
        const at = reference.index < 0 ? count + reference.index : reference.index;
        return at < count ? course[at] : undefined;
      };
      return [[String(source), inAny(writer)]];
    };
    // A loop's condition is read after its step's wave.
    const ofLoop =
      loop && step.loop_back_to !== null ? valuesOfKind('reference', loop, step.json.loop_config) : [];
    return new Map([
      ...ofLoop.flatMap((source) => writers(source, depth(step))),
      ...valuesOfKind('reference', { kind: 'group', fields }, step.json).flatMap((source) =>
        writers(source, depth(step) - 1),
      ),
    ]);
  }

  return { reads, answering: inAny((course) => course.findLast(works)) };
}

/** The edit took the step `gone` away, brought the step `come`, or moved the one to the other. The rest kept their order. */
export function sideEffects(
  before: JsonObject,
  after: JsonObject,
  { gone, come }: { gone?: number; come?: number },
  forms: Forms,
): SideEffect[] {
  const lastIs = (chain: JsonObject, last?: number): WrittenStep[] =>
    stepsOf(chain).toSorted((left, right) => Number(left.number === last) - Number(right.number === last));
  const later = lastIs(after, come);
  const successors = new Map(lastIs(before, gone).map((step, index) => [step, later[index]]));
  const [old, fresh] = [meaningOf(before, forms), meaningOf(after, forms)];
  const effects: SideEffect[] = [...successors].flatMap(([step, successor]) => {
    if (!successor) return [];
    const now = fresh.reads(successor);
    return [...old.reads(step)].flatMap(([source, was]) => {
      const becomes = now.get(source);
      return becomes ? { reader: { step: successor, source }, was, becomes } : [];
    });
  });
  return [...effects, { was: old.answering, becomes: fresh.answering }].filter(
    ({ was, becomes }) =>
      was.length !== becomes.length ||
      was.some((step) => !becomes.some((one) => one === successors.get(step))),
  );
}
