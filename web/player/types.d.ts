// What the page and the light player say to each other. crates/player is the other side.

/** Text, whether it is bold, and its colour. */
type Pieces = [string, boolean, string | null][];
/** Left, top, width and height, in tenths of a stage pixel. A text's top is its baseline, and its height its size. */
type Place = [number, number, number, number];

type Order =
  | { kind: "fill"; path: string; colour: string }
  | { kind: "stroke"; path: string; colour: string; width: number; dashes: number[] | null; clip: string | null }
  | { kind: "text"; outline: number; text: string; place: Place; colour: string }
  | { kind: "image"; index: number; place: Place; clip: string; opacity: number };

interface Drawing {
  window: Place;
  outlines: [number, string][];
  orders: Order[];
}

interface Knob {
  label: string;
  help: string;
  stops: number[];
  stop: number;
  shown: string; ends: string[];
}

interface State {
  playhead: { at_s: number; speed: number };
  spanS: [number, number];
  beat: number;
  isPlaying: boolean;
  isHeld: boolean;
  isOver: boolean;
  /** How long the picture will stand as it is, while it plays. */
  stillS: number | null;
  speech: { beat: number; startS: number } | null;
  title: Pieces;
  clock: string | null;
  departures: string[];
  caption: Pieces;
  /** How much of the caption has come, if not all. */
  readUnits: number | null;
  words: string[];
  notes: string;
  bet: { question: Pieces; choices: string[]; picked: number | null; right: number | null; verdict: string | null } | null;
  isQuiz: boolean;
  score: string | null;
  knobs: Knob[];
  isForked: boolean;
  isCompared: boolean;
  outcome: string | null;
  challenge: { index: number; brief: string; goals: [string, boolean][]; hints: string[]; verdict: string; why: string | null } | null;
  why: { title: string; subtitle: string; gate: string[] | null; rows: string[][]; otherGates: string[][] } | null;
  values: string[];
  claims: boolean[];
}

interface Outline {
  title: string;
  /** Each one's chapter and caption. */
  beats: [string | null, string][];
  hasBets: boolean;
  /** Each one's key and title. */
  challenges: [string, string][];
}

interface Loaded {
  story: wasm_bindgen.Story;
  images: HTMLImageElement[];
  voiceLanguage: string | null;
}

/** All that the other tab needs, to show the same. */
interface Standing {
  link: Link;
  playhead: object;
  isBlank: boolean;
  isPointing: boolean;
  pointer: [number, number] | null;
}

type TabMessage = { kind: "hello" } | { kind: "moved"; standing: Standing };

declare function wasm_bindgen(options: { module_or_path: Bytes }): Promise<unknown>;
declare namespace wasm_bindgen {
  function useLanguage(code: string): void;
  function useFont(face: number, bytes: Bytes): void;
  function trace(scene: string): string;
  class Story {
    constructor(packageJson: string);
    static linked(packed: string): Story;
  }
  class Viewer {
    constructor(story: Story, setup: string, dress: string);
    dress(dress: string): void;
    act(act: string): void;
    advance(elapsedS: number): void;
    follow(link: string): void;
    link(): string;
    outline(): string;
    state(): string;
    drawing(): string;
    nextDrawing(): string | undefined;
    free(): void;
  }
}

/** A test defines this to be told of each picture, and to have the scheduler's trace of a scene. */
declare var yarnscopeWatch: ((state: State, trace: (scene: string) => string) => void) | undefined;
