// What the server sends. `View` and `Board` are `view.to_plain()` and `board.to_plain()`.

export type Plain = null | boolean | number | string | Plain[] | { [key: string]: Plain };

export interface Face {
  label: string;
  values: string;
  symbol: string;
  size: string;
  colour: string;
  reduced: boolean;
  marks: string[];
}

export interface Unit {
  id: string;
  name: string;
  side: string;
  hex: string | null;
  box: string | null;
  face: Face;
}

export interface Term {
  stage: string;
  value: number;
  text: string;
  rule: string;
}

export interface Odds {
  attack: number;
  defense: number;
  ratio: string;
  modifier: number;
  outcomes: Record<string, number>;
  commits: boolean;
  settled: boolean;
  trace: Term[];
}

export interface Action {
  action: string;
  verb: string;
  target: string;
  takes: "nothing" | "unit" | "place" | "word";
  label: string;
  cost?: number;
  odds?: Odds;
}

export interface View {
  scenario: string;
  seat: string;
  turn: number;
  last_turn: number;
  phase: string;
  player: string | null;
  result: { winner: string | null; level: string } | null;
  score: Record<string, number>;
  markers: Record<string, Plain>;
  hex_markers: Record<string, string[]>;
  cards: Record<string, string>;
  prompt: string | null;
  rule: string | null;
  in_hand: { units: string[]; hexes: string[] };
  odds?: Odds | null;
  units: Unit[];
  actions: Action[];
}

export interface Entry {
  turn: number;
  phase: string;
  kind: string;
  rule: string;
  text: string;
  trace: Term[];
  data: {
    roll?: number | null;
    result?: string;
    path?: string[];
    hexes?: string[];
    hex?: string | null;
    to?: string;
  };
}

export interface Ground {
  hex: string;
  x: number;
  y: number;
  terrain: string;
  name: string;
  tags: string[];
}

export interface Board {
  width: number;
  height: number;
  corners: { x: number; y: number }[];
  hexes: Ground[];
  hexsides: { hexes: [string, string]; features: string[] }[];
  boxes: { name: string; touches: string[] }[];
  key: {
    terrain: Record<string, string>;
    features: Record<string, { colour: string; runs: "along" | "across" }>;
    tags: Record<string, { colour: string }>;
  };
  provenance: string;
}

export interface Drawn {
  board: Board;
  radius: number;
  ground: string;
  key: string;
}

/** `game.glossary()`: the meaning of each term, by section. */
export type Glossary = Partial<
  Record<"counters" | "map" | "weather" | "results", Record<string, string>>
>;

export interface Components extends Drawn {
  glossary: Glossary;
  title: string;
  caveat: string;
  sides: string[];
  rules: Record<string, string>;
}

export interface About extends Components {
  overlays: string[];
  goal: string;
  words: Record<string, string>;
  out_of_play: string[];
  host: { links: Record<string, string>; bots: string[]; record: string } | null;
}

/** The game as one seat has it now. */
export interface Table {
  version: number;
  view: View;
  log: { edition: string; first: number; entries: Entry[] };
  players: Record<string, string>;
  can_undo: boolean;
  can_put_down: boolean;
  outcomes: string[] | null;
  dice_entered: boolean;
  pause: number;
  trouble: string;
}

export interface Overlay {
  drawing: string;
  labels: Record<string, string>;
  key: string;
}

export type Fields = Record<string, Plain>;

export interface Position {
  scenario: string;
  turn: number;
  phase?: string;
  markers: Fields;
  units: Record<string, string | Fields>;
}

export interface Field {
  name: string;
  kind: "flag" | "number" | "text" | "choice" | "words" | "counts" | "pairs" | "json";
  default: Plain;
  options: string[];
}

/** A position to set up, and all that can be set in it. */
export interface Draft extends Components {
  position: Position;
  file: string;
  replaces: boolean;
  counters: Unit[];
  phases: string[];
  last_turn: number;
  unit_fields: Field[];
  marker_fields: Field[];
  overlays: string[];
  questions: Record<"unit" | "phase", string[]>;
}

export interface Examined {
  units: Unit[];
  hex_markers: Record<string, string[]>;
  faults: string[];
}
