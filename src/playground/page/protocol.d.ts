// What the page asks and is told. The other side is the Rust module `playground`.

export type Json = null | undefined | boolean | number | bigint | string | Json[] | { [key: string]: Json };

/** A `Question` of the library. */
export type Question = { family: string; [field: string]: Json };

export type Wanted = {
  subject: { question: Question } | { certificate: string };
  at: Record<string, bigint>;
  /** 0 for the question alone; none for the whole answer. */
  hints?: number;
  seconds: number;
  play?: { side?: string; moves: string[] };
};

export interface Fault {
  message: string;
  help?: string | null;
  /** The library's name for the text that is at fault. */
  source?: string | null;
  /** The key of the state that is at fault. */
  field?: string;
  /** Whether the same question may fare better another time. */
  isPassing?: boolean;
  place?: { line: number; column: number; length: number } | null;
}

export interface Example {
  name: string;
  about: string;
  question: Question;
}

/** The question as it is understood. A certificate has none until it is checked. */
export interface Reading {
  html?: string;
  command?: string;
  /** The text of each file that the command names. */
  files?: Record<string, string>;
  invariant?: string | null;
  isGame?: boolean;
}

export interface Probe {
  pose: number;
  cells: [number, number][];
  covers: string;
}

export interface SizeMap {
  letters: string[];
  fixed: number[];
  down: number[];
  across: number[];
  verdicts: (string | null)[];
}

export interface Table {
  side: string;
  moves: string[];
  hasReplied: boolean;
  refusal: Fault | null;
  end: [stuck: string, winner: string] | null;
  isStalled: boolean;
  legal: string[];
  isWhole: boolean;
  places: (string | null)[];
  columns: number | null;
  visited: string[];
  position: string | null;
}

export interface Answer {
  html: string;
  verdict: { word: string; headline: string } | null;
  isComplete: boolean;
  isInstance: boolean;
  probes: Probe[] | null;
  map?: SizeMap | null;
  /** Why one case of a theorem could not be built. */
  unbuilt?: Fault;
  trial?: { proves: boolean; headline: string; html?: string };
  table?: Table | null;
}

/** All that a file can be read as. */
export interface Opened {
  certificate?: string;
  puzzle?: string;
  burr?: string;
  board?: { grid: string; drawing: string } | null;
  position?: string | null;
  graph?: string | null;
}

export interface Errand {
  /** Stops the work. */
  signal?: AbortSignal;
  /** The time limit of the request. */
  seconds?: number;
  /** Is told what is being done. */
  progress?: (task: string) => void;
}

/** What `backend.js` exports: `impasse serve` has one, and the static site another. */
export type Send = (request: string, errand: Errand) => Promise<{ bytes: Blob } | { error: Fault }>;
