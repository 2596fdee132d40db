// What the page and the player say to each other. src/gui/window/browser is the other side.

/** The fields of an address. */
type Link = Record<string, string | null>;

interface Manifest {
  story: string | null;
  /** The name of the asset `file-N.gz`, by N. */
  files: string[];
  lang: string | null;
  /** By language, and then by message. */
  words: Record<string, Record<string, string>>;
  theme: "dark" | "light" | null;
  voice: { language: string; deliveries: unknown[] } | null;
  /** One without a URL is in the page itself. */
  assets: Record<string, { url: string | null; bytes: number }>;
}

interface State {
  link: Link;
  /** Whether the page has the story, so that its name is enough to find it again. */
  isInPage: boolean;
  isSettled: boolean;
  title: string;
  caption: string[] | null;
  /** The page's background, ink and muted ink. */
  colours: string[];
  isPlaying: boolean;
  isHeld: boolean;
  speed: number;
  speech: { beat: number; startS: number } | null;
  isBlank: boolean;
  isPointing: boolean;
  pointer: [number, number] | null;
  isPresenting: boolean;
  isFullScreen: boolean;
  hasSpeaker: boolean;
  isTyping: boolean;
  hasUnsavedChanges: boolean;
  playhead: { at_s: number };
}

type Bytes = Uint8Array<ArrayBuffer>;

type TabMessage =
  | { kind: "hello" }
  | { kind: "welcome"; state: State; files: Map<string, Bytes> }
  | { kind: "moved"; state: State }
  | { kind: "goodbye" };

declare const wasm_bindgen: {
  (options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  start(settings: string): void;
  wake(): void;
  tell(event: string): void;
  keepFile(name: string, bytes: Uint8Array): void;
  useChineseFonts(regular: Uint8Array, bold: Uint8Array): void;
  explain(order: string): void;
};

declare var yarnscopePage: object;
/** A test defines this to be told what has been drawn. */
declare var yarnscopeProbe: ((description: string) => void) | undefined;
