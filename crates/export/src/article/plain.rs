//! An article for sites that run no script: Markdown, with a picture for each figure.

use std::path::Path;

use yarnscope_core::error::Result;
use yarnscope_film::{
    frame::{Aspect, Look, Theme},
    story::Command,
};
use yarnscope_host::output::{self, Delivery, Written};
use yarnscope_player::{Act, Viewer};

use super::{Article, Figure, Part};
use crate::svg;

/// So that a value, or a figure's words, is not read as markup.
pub(super) fn escaped(text: &str) -> String {
    text.chars()
        .flat_map(|letter| {
            "\\`*_[]<>#|&~".contains(letter).then_some('\\').into_iter().chain([letter])
        })
        .collect()
}

impl Figure {
    fn png(&self, viewer: &Viewer) -> Result<Vec<u8>> {
        let window = viewer.window();
        let size_px = [window.width as u32, window.height as u32];
        svg::png(&viewer.frame(), window, size_px, &|artwork| self.url_of(artwork))
    }
}

impl Article {
    /// Its pictures go beside it, and are named after it.
    pub fn write_plain(&self, path: &Path, theme: Theme) -> Result<Written> {
        output::check(path)?;
        let (stem, mut pictures) =
            (path.file_stem().unwrap_or_default().to_string_lossy(), Vec::new());
        let mut keep = |file: Vec<u8>| {
            let kind = match file.first() {
                Some(0x89) => "png",
                Some(0xFF) => "jpg",
                _ => "svg",
            };
            let name = format!("{stem}-{}.{kind}", pictures.len() + 1);
            pictures.push((path.with_file_name(&name), file));
            name.replace('%', "%25").replace(' ', "%20").replace('(', "%28").replace(')', "%29")
        };
        let text = self.settled(&self.text, escaped, &mut |part| match part {
            Part::Figure(index) => self.figure_text(&self.figures[*index], theme, &mut keep),
            Part::Image(file) => Ok(keep(file.clone())),
            _ => Ok(String::new()),
        })?;
        let mut delivery = Delivery::default();
        pictures.iter().try_for_each(|(path, file)| delivery.write(path, file))?;
        delivery.write(path, text.as_bytes())?;
        Ok(delivery.finish())
    }

    /// Any question with its choices, and then the picture that the figure ends on.
    fn figure_text(
        &self,
        figure: &Figure,
        theme: Theme,
        keep: &mut dyn FnMut(Vec<u8>) -> String,
    ) -> Result<String> {
        let (language, mut viewer, mut text) =
            (self.language, figure.viewer(self.language)?, String::new());
        let words = |value: &serde_json::Value| {
            escaped(value.as_str().or(value[0].as_str()).unwrap_or_default())
        };
        let each = |list: &serde_json::Value| {
            Vec::from_iter(list.as_array().into_iter().flatten().map(words))
        };
        let bet = &viewer.state()["bet"];
        if !bet.is_null() {
            text += &format!(
                "> **{}** {}\n>\n> {}\n\n",
                phrase!(language, "page-your-bet"),
                each(&bet["question"]).concat(),
                each(&bet["choices"]).join(" / ")
            );
        }
        viewer.dress(
            Look { language, theme, aspect: Aspect::in_page(700.0), has_captions: true },
            false,
        );
        viewer.act(Act::Move(Command::End))?;
        let caption = Some(escaped(&figure.caption))
            .filter(|it| !it.is_empty())
            .unwrap_or_else(|| each(&viewer.state()["caption"]).concat());
        text += &format!(
            "![{}]({})",
            escaped(&svg::description(&viewer.frame())),
            keep(figure.png(&viewer)?)
        );
        Ok(if caption.is_empty() { text } else { format!("{text}\n\n*{caption}*") })
    }
}
