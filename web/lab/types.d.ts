// What the page and the laboratory say to each other. src/window/browser is the other side.

interface State {
  link: Link;
  /** Whether the page has the story, so that its name is enough to find it again. */
  isInPage: boolean;
  isSettled: boolean;
  title: string;
  caption: string[];
  isFullScreen: boolean;
  isTyping: boolean;
  /** A text field has the keyboard. */
  isEditing: boolean;
  hasUnsavedChanges: boolean;
}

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
