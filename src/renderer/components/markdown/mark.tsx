import { createContext, createElement, use, type ComponentType, type ReactNode } from 'react';

export interface MarkProps {
  mark: number;
  children: ReactNode;
}

/** How the marked pieces of the texts within are drawn. */
export const MarkView = createContext<ComponentType<MarkProps> | null>(null);

export function Mark(props: MarkProps): ReactNode {
  const view = use(MarkView);
  return view ? createElement(view, props) : props.children;
}
