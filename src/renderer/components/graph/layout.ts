import { Graph, layout } from '@dagrejs/dagre';
import type { WrittenStep } from '../../../main/chain/editing/steps.ts';

export const nodeSize = { width: 196, height: 46 };

export interface Point {
  x: number;
  y: number;
}

export interface Link {
  from: number;
  to: number;
  kind: 'dependency' | 'branch' | 'loop';
  /** Whether `to` lists `from` as a dependency. A branch may do so too. */
  isDependency: boolean;
  /** The conditions that choose it. Null is the default branch. */
  conditions: (string | null)[];
  /** The points that it passes on its way round other steps. */
  via: Point[];
}

export interface Layout {
  width: number;
  height: number;
  /** The top left corner of each step. */
  corners: Map<number, Point>;
  links: Link[];
}

/** Room on the right for the arcs of loops. */
export const loopReach = 44;

/** A step that another may choose. The default one has no condition. */
export interface Branch {
  condition: string | null;
  to: number;
}

type BranchReader = (step: WrittenStep) => Branch[];

function linksOf(steps: readonly WrittenStep[], branchesOf: BranchReader): Link[] {
  const numbers = new Set(steps.map((step) => step.number));
  const links = new Map<string, Link>();
  function link(from: number, to: number, kind: Link['kind']): Link {
    const key = `${from} ${to} ${kind === 'loop'}`;
    const found = links.get(key) ?? {
      from,
      to,
      kind,
      isDependency: kind === 'dependency',
      conditions: [],
      via: [],
    };
    links.set(key, Object.assign(found, { kind }));
    return found;
  }
  for (const step of steps) for (const from of step.dependencies) link(from, step.number, 'dependency');
  for (const step of steps) {
    for (const { to, condition } of branchesOf(step))
      link(step.number, to, 'branch').conditions.push(condition);
    if (step.loop_back_to !== null) link(step.number, step.loop_back_to, 'loop');
  }
  return [...links.values()].filter(
    ({ from, to, kind }) => numbers.has(from) && numbers.has(to) && (from !== to || kind === 'loop'),
  );
}

/** Dagre is as likely to put the steps of a row from right to left as from left to right. */
function readsBackwards(centres: readonly Point[]): boolean {
  const rows = [...Map.groupBy(centres, ({ y }) => y).values()];
  const moves = rows.flatMap((row) => row.map(({ x }, index) => Math.sign(x - (row[index - 1]?.x ?? x))));
  return moves.reduce((sum, move) => sum + move, 0) < 0;
}

export function layOut(steps: readonly WrittenStep[], branchesOf: BranchReader): Layout {
  const links = linksOf(steps, branchesOf);
  const forward = links.filter((link) => link.kind !== 'loop');
  const graph = new Graph();
  graph.setGraph({ rankdir: 'TB', nodesep: 20, ranksep: 34, edgesep: 14 });
  for (const step of steps) graph.setNode(String(step.number), { ...nodeSize });
  for (const { from, to, kind } of forward) {
    graph.setEdge(
      String(from),
      String(to),
      kind === 'branch' ? { width: 120, height: 20, labelpos: 'c' } : {},
    );
  }
  if (steps.length > 0) layout(graph);

  const { width = 0, height = 0 } = graph.graph();
  const centres = steps.map(({ number }) => {
    const { x = 0, y = 0 } = graph.node(String(number));
    return { number, x, y };
  });
  const isMirrored = readsBackwards(centres);
  const place = ({ x, y }: Point): Point => ({ x: isMirrored ? width - x : x, y });
  for (const link of forward)
    link.via = graph.edge(String(link.from), String(link.to)).points?.slice(1, -1).map(place) ?? [];
  const corners = new Map(
    centres.map((centre) => [
      centre.number,
      { x: place(centre).x - nodeSize.width / 2, y: centre.y - nodeSize.height / 2 },
    ]),
  );
  return { width: width + (forward.length < links.length ? loopReach : 0), height, corners, links };
}
