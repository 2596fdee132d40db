// The address, whose part after the # holds what is on screen. A browser sends that to no server.

/** Chromium's limit is twice this. */
const LINK_LIMIT_CHARS = 1_000_000;
/** Safari allows a hundred changes in thirty seconds. */
const ADDRESS_DELAY_MS = 350;

/** @returns {Link} */
function linkInAddress() {
  if (location.hash.length > LINK_LIMIT_CHARS) throw new Error(words("link-too-long"));
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

/** @param {Link} link */
function addressOf(link) {
  const fields = new URLSearchParams();
  // The long ones go last, where a reader need not get past them.
  const order = ["story", "beat", "at", "lang", "theme", "view", ...Object.keys(link).reverse()];
  for (const name of new Set(order)) {
    const value = link[name];
    if (typeof value === "string") fields.set(name, value);
  }
  const address = new URL(location.href);
  address.hash = fields.toString().replaceAll("%2C", ",");
  return address.href;
}

/** @param {Link} link */
function isLinked(link) {
  return link.story?.startsWith("linked/") ?? false;
}

function isSystemLight() {
  return matchMedia("(prefers-color-scheme: light)").matches;
}

/** @type {Link | null} */
let linkDue = null;

/** @param {State} state */
function keepAddress({ link, isInPage, isSettled }) {
  if (!isSettled || link.view === "speaker") return;
  if (linkDue === null) {
    setTimeout(() => {
      history.replaceState(null, "", addressOf(linkDue ?? {}));
      linkDue = null;
    }, ADDRESS_DELAY_MS);
  }
  // A bookmark goes on following the system, unless its owner chose otherwise.
  const isUsualTheme = link.theme === (manifest.theme ?? (isSystemLight() ? "light" : "dark"));
  const theme = isUsualTheme ? null : link.theme;
  // A dropped scene never enters it, even when the speaker's tab has had it packed.
  linkDue = isInPage || isLinked(link) ? { ...link, theme } : { lang: link.lang, theme };
}

/** @param {Link} link */
async function copyLink(link) {
  const address = addressOf(link.view === "speaker" ? { ...link, view: "present" } : link);
  if (address.length > LINK_LIMIT_CHARS) return tell({ notice: words("link-too-long") });
  try {
    await navigator.clipboard.writeText(address);
    tell({ notice: words(link.scene ? "copied-scene" : "copied") });
  } catch {
    // A page served without HTTPS has no clipboard.
    showDialog(`${words("copy-by-hand")}\n\n${address}`);
  }
}
