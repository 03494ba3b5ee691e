// The ways in which a `human_input` step gets its answer.
import { fitsLength, type Answer, type PersonPort, type Question } from '../../engine/ports/person.ts';
import { RepriseError } from '../../messages/errors/index.ts';

export { fitsLength, type Answer, type PersonPort, type Question };

/** Holds questions until a form or a call answers them. */
export interface QuestionDesk extends PersonPort {
  open(): Question[];
  /** The first valid answer wins. One of the wrong length leaves the question open. */
  answer(requestId: string, answer: Answer): void;
}

export function createQuestionDesk(onAsked: (question: Question) => void): QuestionDesk {
  const waiting = new Map<string, { question: Question; settle: (answer: Answer) => void }>();
  return {
    async ask(question, signal) {
      signal.throwIfAborted();
      const { promise, resolve, reject } = Promise.withResolvers<Answer>();
      const withdraw = (): void => {
        waiting.delete(question.request_id);
        reject(signal.reason);
      };
      signal.addEventListener('abort', withdraw, { once: true });
      waiting.set(question.request_id, { question, settle: resolve });
      onAsked(question);
      return promise.finally(() => signal.removeEventListener('abort', withdraw));
    },
    open: () => [...waiting.values()].map(({ question }) => question),
    answer(requestId, answer) {
      const asked = waiting.get(requestId);
      if (!asked) throw new RepriseError('question-not-open');
      const { min_length: min, max_length: max } = asked.question;
      if (!fitsLength(asked.question, answer.value))
        throw new RepriseError('answer-wrong-length', { min, max });
      waiting.delete(requestId);
      asked.settle(answer);
    },
  };
}

/** Asks them all, and withdraws the question from the rest once one has replied. */
export function firstToAnswer(...people: PersonPort[]): PersonPort {
  return {
    ask(question, signal) {
      const replied = new AbortController();
      const open = AbortSignal.any([signal, replied.signal]);
      return Promise.race(people.map((person) => person.ask(question, open))).finally(() => replied.abort());
    },
  };
}

/** Gives the prepared answers first, one to each asking, and then turns to the person, if there is one. */
export function withPreparedAnswers(answers: readonly string[], person: PersonPort | null): PersonPort {
  const left = [...answers];
  return {
    async ask(question, signal) {
      // An answer that was given beforehand cannot have been about what a confirmation shows.
      const value = question.confirms ? undefined : left.shift();
      if (value !== undefined) return { value, source: 'flag', actor_id: null };
      return person ? person.ask(question, signal) : null;
    },
  };
}
