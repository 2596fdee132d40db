//! Fills in the page's template.

use base64::{Engine, prelude::BASE64_STANDARD};
use quick_xml::escape::escape;
use regex::{Captures, Regex};
use serde_json::Value;
use sha2::{Digest, Sha256};
use yarnscope_words::Language;

use super::{Asset, Player};

/// By which a later `publish` knows its own page.
pub const MARK: &str = r#"<meta name="generator" content="yarnscope">"#;

pub struct Page {
    pub title: String,
    pub language: Language,
    /// A PNG.
    pub poster: Option<Vec<u8>>,
    pub player: Player,
    pub manifest: Value,
}

impl Page {
    pub fn to_html(&self, embedded: &[Asset]) -> String {
        // A browser takes the hash after it has made its line ends alike.
        let script = self.player.script.replace('\r', "");
        let element = |Asset { name, bytes }: &Asset| {
            let data = BASE64_STANDARD.encode(bytes);
            format!("<script type=\"application/octet-stream\" id=\"{name}\">{data}</script>\n")
        };
        let poster = |png| format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png));
        let fill = |found: &Captures| match &found[1] {
            "title" => escape(&self.title).into(),
            "language" => self.language.code().into(),
            "style" => self.player.style.into(),
            "poster" => self.poster.as_ref().map(poster).unwrap_or_default(),
            "manifest" => self.manifest.to_string().replace('<', "\\u003c"),
            "assets" => embedded.iter().map(element).collect(),
            "script" => script.clone(),
            "script_hash" => BASE64_STANDARD.encode(Sha256::digest(&script)),
            "notices" => escape(&self.player.notices).into(),
            _ => found[0].to_owned(),
        };
        // In one pass, so that a title cannot bring a placeholder of its own.
        let placeholder = Regex::new(r"\{\{(\w+)\}\}").expect("it is a valid pattern");
        placeholder.replace_all(self.player.template, fill).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_authors_words_stay_words() {
        let words = "</title></script><img src=x>{{script}}";
        let page = Page {
            title: words.into(),
            language: Language::En,
            poster: None,
            player: Player {
                wasm: Vec::new(),
                script: "BINDINGS".into(),
                notices: words.into(),
                template: include_str!("../../../../web/index.html"),
                style: "",
            },
            manifest: serde_json::json!({ "story": words }),
        };
        let html = page.to_html(&[]);
        assert!(html.contains(MARK) && !html.contains("<img src=x>"));
        assert_eq!(html.matches("BINDINGS").count(), 1);
        assert_eq!(html.matches("<script").count(), html.matches("</script>").count());
    }
}
