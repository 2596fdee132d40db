// What `publish` tells a page. crates/export/src/publish is the other side.

/** The fields of an address. */
type Link = Record<string, string | null | undefined>;
type Bytes = Uint8Array<ArrayBuffer>;
/** A face's index, and its asset. */
type Font = [number, string];

interface Manifest {
  /** The name of the page's own story. */
  story: string | null;
  stories: { name: string; title: Record<string, string>; asset: string }[];
  /** Only an article has these two. The second has each language's page. */
  figures?: { asset: string; setup: object }[];
  translations?: Record<string, string>;
  lang: string | null;
  theme: "dark" | "light" | null;
  hasVoice: boolean;
  /** By language. */
  fonts: Record<string, Font[]>;
  lab: { script: string; chineseFonts: Font[]; extraFont: Font | null } | null;
  notices: string;
  /** By language, and then by message. */
  words: Record<string, Record<string, string>>;
  /** One without a URL is in the page itself. */
  assets: Record<string, { url: string | null; bytes: number }>;
}

interface Package {
  name: string;
  scene: string;
  texts: Record<string, string>;
  images: { name: string; url: string }[];
  voice: { language: string } | null;
}

/** The laboratory has the light player present a link through this. */
declare var yarnscopePresent: (link: Link) => void;
