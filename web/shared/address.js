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
  address.hash = fields.toString().replaceAll("%2C", ",").replaceAll("%3A", ":");
  return address.href;
}

/** @type {{address: string, over: string} | null} */
let addressDue = null;

/**
 * Changes the address soon, with no new step for Back.
 * @param {Link} link
 */
function keepAddress(link) {
  if (addressDue === null) {
    setTimeout(() => {
      // The reader may have gone elsewhere meanwhile.
      if (addressDue?.over === location.href) history.replaceState(null, "", addressDue.address);
      addressDue = null;
    }, ADDRESS_DELAY_MS);
  }
  // A bookmark goes on following the system, unless its owner chose otherwise.
  const usualTheme = manifest.theme ?? (matchMedia("(prefers-color-scheme: light)").matches ? "light" : "dark");
  addressDue = { address: addressOf({ ...link, theme: link.theme === usualTheme ? null : link.theme }), over: location.href };
}

/**
 * @param {Link} link
 * @param {(notice: string) => void} notify
 */
async function copyLink(link, notify) {
  const address = addressOf(link);
  if (address.length > LINK_LIMIT_CHARS) return notify(words("link-too-long"));
  try {
    await navigator.clipboard.writeText(address);
    notify(words(link.scene ? "copied-scene" : "copied"));
  } catch {
    // A page served without HTTPS has no clipboard.
    showDialog(`${words("copy-by-hand")}\n\n${address}`);
  }
}
