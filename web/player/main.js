// From the address to what the page shows: its article, a story, the gallery or the laboratory.

const VIEWS = ["stage", "lab", "gallery", "present", "speaker", "embed"];
const article = /** @type {HTMLElement} */ (document.querySelector("article"));
const pageTitle = document.title;
const stage = new Stage();
let isLaboratoryOpen = false;

/** @param {string | null} story or else the gallery */
function addressOfStory(story) {
  const { lang, dataset } = document.documentElement;
  return addressOf({ story, view: story ? null : "gallery", lang, theme: dataset.theme || null });
}

function refreshAll() {
  for (const screen of [stage.screen, ...figureScreens]) screen?.refresh();
}

function switchTheme() {
  document.documentElement.dataset.theme = isLight() ? "dark" : "light";
  refreshAll();
}

/** @param {string} title */
function showBar(title) {
  const isGallery = document.body.dataset.view === "gallery";
  const switchLanguage = () => stage.switchLanguage().then(() => isGallery && showGallery());
  fill(element("bar"), [title, isGallery], () => {
    document.title = `${title} — yarnscope`;
    const other = Object.keys(manifest.words).find((code) => code !== document.documentElement.lang) ?? "en";
    const home = manifest.translations?.[document.documentElement.lang];
    return [
      make("h1", {}, title),
      home !== undefined && make("a", { href: `${home}#lang=${document.documentElement.lang}` }, words("home")),
      !isGallery && manifest.stories.length > 1 && make("a", { href: addressOfStory(null) }, words("stories")),
      Object.assign(button(manifest.words[other]["page-language"], switchLanguage, "link"), { lang: other }),
      Object.assign(button("◐", switchTheme, "link"), { ariaLabel: words("theme") }),
    ];
  });
}

function showGallery() {
  stage.close();
  stage.setView("gallery");
  showBar(words("stories"));
  const { lang } = document.documentElement;
  const entry = (/** @type {Manifest["stories"][0]} */ { name, title }) => {
    const href = name === "sandbox" && manifest.lab ? addressOf({ story: name, view: "lab", lang }) : addressOfStory(name);
    return make("a", { href }, make("b", {}, title[lang]), make("small", {}, name));
  };
  element("gallery").replaceChildren(...manifest.stories.map(entry));
}

/** It has a script of its own, which the page's policy knows by its hash. */
async function showLaboratory(/** @type {string} */ script) {
  stage.close();
  stage.setView("lab");
  isLaboratoryOpen = true;
  element("lab").append(/** @type {HTMLTemplateElement} */ (element("lab-parts")).content);
  document.body.append(make("script", { textContent: await textAsset(script) }));
}

globalThis.yarnscopePresent = (/** @type {Link} */ link) => {
  setFullScreen(true);
  stage.isOnLoan = true;
  stage.open(link, "present").catch((error) => {
    stage.leavePresenter();
    notify(error);
  });
};

async function route() {
  // The laboratory cannot be stopped, or given another link.
  if (isLaboratoryOpen) return location.reload();
  const link = linkInAddress();
  notify("");
  document.documentElement.dataset.theme = link.theme === "light" || link.theme === "dark" ? link.theme : (manifest.theme ?? "");
  const wanted = languageOf(link.lang) ?? manifest.lang;
  const isStory = link.story || link.scene || link.view;
  if (manifest.figures && !isStory) {
    // A link to an article means that very page. Only the front of the site goes by its reader's language.
    const isFront = manifest.translations?.[article.lang] === "index.html" && !location.hash;
    const language = languageOf(link.lang) ?? (isFront ? (manifest.lang ?? languageOf(navigator.language)) : null) ?? article.lang;
    const translation = language !== article.lang && manifest.translations?.[language];
    if (translation) return location.replace(translation + location.hash);
    stage.close();
    stage.setView("article");
    [document.documentElement.lang, document.title] = [article.lang, pageTitle];
    return openArticle();
  }
  document.documentElement.lang = wanted ?? (manifest.figures ? article.lang : (languageOf(navigator.language) ?? "en"));
  let view = link.view ?? (isStory || manifest.story ? "stage" : "gallery");
  if (!VIEWS.includes(view) || (view === "lab" && !manifest.lab)) {
    notify(view === "lab" ? words("no-lab") : words("no-view"), true);
    view = "stage";
  }
  if (view === "lab" && manifest.lab) await showLaboratory(manifest.lab.script);
  else if (view === "gallery") showGallery();
  else if (view === "speaker") stage.setView(view);
  else await stage.open(link, view);
}

/** A link that cannot be followed leaves its reader at something that works. */
async function routeOrSayWhy() {
  try {
    await route();
  } catch (error) {
    notify(error, true);
    if (document.body.dataset.view !== "article" && manifest.stories.length > 0) showGallery();
  }
}

article.lang = document.documentElement.lang;
element("about").onclick = () => textAsset(manifest.notices).then((text) => showDialog(make("pre", {}, text)), notify);
addEventListener("hashchange", routeOrSayWhy);
for (const query of ["(prefers-color-scheme: light)", "(prefers-reduced-motion: reduce)"]) matchMedia(query).addEventListener("change", refreshAll);
addEventListener("resize", refreshAll);
listenToKeys(stage);
routeOrSayWhy().then(() => listenToOtherTab(stage));
