//! Fills in the page's template.

use base64::prelude::*;
use quick_xml::escape::escape;
use regex::{Captures, Regex};
use serde_json::Value;
use sha2::{Digest, Sha256};
use yarnscope_film::frame::{Palette, Theme};
use yarnscope_words::Language;

use super::{Assets, Kit};

/// By which a later `publish` knows its own page.
pub const MARK: &str = r#"<meta name="generator" content="yarnscope">"#;

#[derive(Clone, Default)]
pub struct Page {
    pub file_name: String,
    pub title: String,
    pub description: String,
    pub language: Language,
    pub theme: Option<Theme>,
    /// These three are markup.
    pub article: String,
    pub stage: String,
    pub definitions: String,
    /// A PNG, for a shared link.
    pub preview: Option<Vec<u8>>,
    /// Of the site.
    pub url: Option<String>,
    pub manifest: Value,
}

/// A browser takes a script's hash after it has made its line ends alike.
pub fn as_hashed(script: &str) -> String {
    script.replace('\r', "")
}

fn colours(palette: &Palette) -> String {
    let Palette { background, tray, card, rule, text, muted, refusal, pass, what_if, .. } =
        *palette;
    let named = [
        ("ground", background),
        ("tray", tray),
        ("card", card),
        ("rule", rule),
        ("ink", text),
        ("muted", muted),
    ];
    let inks = [("refusal", refusal), ("pass", pass), ("what-if", what_if)]
        .map(|(name, ink)| (name, palette.readable(ink)));
    named
        .into_iter()
        .chain(inks)
        .map(|(name, colour)| format!("--{name}:{};", colour.to_hex()))
        .collect()
}

impl Page {
    /// `preview_path` is below the site.
    pub fn to_html(&self, kit: &Kit, embedded: &Assets, preview_path: Option<&str>) -> String {
        let element = |(name, bytes): &(String, Vec<u8>)| {
            format!(
                "<script type=\"application/octet-stream\" id=\"{name}\">{}</script>\n",
                BASE64_STANDARD.encode(bytes)
            )
        };
        let hash = |script: &String| {
            format!("'sha256-{}' ", BASE64_STANDARD.encode(Sha256::digest(as_hashed(script))))
        };
        let site = self
            .url
            .as_ref()
            .map_or(String::new(), |url| format!("{}/", url.trim_end_matches('/')));
        let fill = |found: &Captures| match &found[1] {
            "title" => escape(&self.title).into(),
            "description" => escape(&self.description).into(),
            "preview" => preview_path.map_or(String::new(), |path| {
                format!(r#"<meta property="og:image" content="{}{path}">"#, escape(&site))
            }),
            "language" => self.language.code().into(),
            "theme" => self.theme.map_or("", <&str>::from).into(),
            "view" => if self.article.is_empty() { "stage" } else { "article" }.into(),
            "dark" => colours(Theme::Dark.palette()),
            "light" => colours(Theme::Light.palette()),
            "style" => kit.style.into(),
            "article" => self.article.clone(),
            "stage" => self.stage.clone(),
            "definitions" => self.definitions.clone(),
            "manifest" => self.manifest.to_string().replace('<', "\\u003c"),
            "assets" => embedded.0.iter().map(element).collect(),
            "script" => as_hashed(&kit.player.script),
            "script_hashes" => [&kit.player]
                .into_iter()
                .chain(&kit.laboratory)
                .map(|it| hash(&it.script))
                .collect(),
            _ => found[0].to_owned(),
        };
        // In one pass, so that a title cannot bring a placeholder of its own.
        let placeholder = Regex::new(r"\{\{(\w+)\}\}").expect("it is a valid pattern");
        placeholder.replace_all(kit.template, fill).into()
    }
}
