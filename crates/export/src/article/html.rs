//! An article's text as HTML, with each figure's first picture.

use pulldown_cmark::{Event, HeadingLevel, Tag, TagEnd, html::push_html};
use quick_xml::escape::escape;
use yarnscope_core::error::Result;
use yarnscope_film::frame::{Aspect, Look, Theme};
use yarnscope_player::Viewer;
use yarnscope_words::Language;

use super::{Article, Figure, Part, reading::parser};
use crate::svg::{self, Definitions};

/// A box width for each of a page's shapes, with the class that `web/player/style.css` shows it by.
const SHAPES: [(&str, f32); 3] = [("narrow", 360.0), ("middling", 700.0), ("wide", 1000.0)];

/// A figure as it stands before any script runs. Only a story fills the page's width.
pub(crate) fn screen_html(
    figure: &Figure,
    language: Language,
    definitions: &mut Definitions,
) -> Result<String> {
    let mut viewer: Viewer = figure.viewer(language)?;
    let (state, description, mut html) =
        (viewer.state(), svg::description(&viewer.frame()), String::new());
    let text = |pieces: &serde_json::Value| {
        String::from_iter(
            pieces
                .as_array()
                .into_iter()
                .flatten()
                .filter_map(|piece| piece[0].as_str())
                .map(escape),
        )
    };
    let bet = &state["bet"];
    if let Some(choices) = bet["choices"].as_array() {
        let button = |choice: &serde_json::Value| {
            format!("<button disabled>{}</button>", escape(choice.as_str().unwrap_or_default()))
        };
        html += &format!(
            r#"<div class="bet"><p><b>{}</b> {}</p><div class="choices">{}</div></div>"#,
            phrase!(language, "page-your-bet"),
            text(&bet["question"]),
            String::from_iter(choices.iter().map(button))
        );
    }
    html += &format!(r#"<div class="picture" role="img" aria-label="{}">"#, escape(description));
    for (shape, width_px) in &SHAPES[..if figure.setup.beats.is_some() { 2 } else { 3 }] {
        for theme in [Theme::Dark, Theme::Light] {
            viewer.dress(
                Look { language, theme, aspect: Aspect::in_page(*width_px), has_captions: true },
                false,
            );
            let shapes = definitions.shapes(&viewer.frame(), &|artwork| figure.url_of(artwork))?;
            html += &format!(
                r#"<svg class="first {shape} {}" viewBox="{}" aria-hidden="true">{shapes}</svg>"#,
                <&str>::from(theme),
                svg::view_box(viewer.window())
            );
        }
    }
    Ok(format!(
        r#"{html}</div><p class="caption">{}</p>"#,
        if bet.is_null() { text(&state["caption"]) } else { String::new() }
    ))
}

impl Article {
    pub(crate) fn to_html(&self, definitions: &mut Definitions) -> Result<String> {
        let (mut events, mut is_hidden, mut is_in_comment) = (Vec::new(), false, false);
        for event in parser(&self.text) {
            match event {
                Event::Start(Tag::MetadataBlock(_)) => is_hidden = true,
                Event::End(TagEnd::MetadataBlock(_)) => is_hidden = false,
                _ if is_hidden => {}
                // An author's comments stay at home, and any other HTML of theirs stays text.
                Event::Html(text) | Event::InlineHtml(text)
                    if is_in_comment || text.trim_start().starts_with("<!--") =>
                {
                    is_in_comment = !text.contains("-->")
                }
                Event::Html(text) | Event::InlineHtml(text) => events.push(Event::Text(text)),
                Event::Start(Tag::Image { link_type, dest_url, title, id }) => {
                    let dest_url = self.settled(&dest_url, str::to_owned, &mut |part| {
                        Ok(if let Part::Image(file) = part {
                            svg::data_url(file)
                        } else {
                            String::new()
                        })
                    })?;
                    events.push(Event::Start(Tag::Image {
                        link_type,
                        dest_url: dest_url.into(),
                        title,
                        id,
                    }));
                }
                // Chinese has no spaces, so a break in its source is none on the page.
                Event::SoftBreak if matches!(events.last(), Some(Event::Text(text)) if text.ends_with(|it: char| it > '\u{2E80}' && !super::MARK.contains(&it))) =>
                    {}
                event => events.push(event),
            }
        }
        let has_heading = events
            .iter()
            .any(|it| matches!(it, Event::Start(Tag::Heading { level: HeadingLevel::H1, .. })));
        let mut marked =
            if has_heading { String::new() } else { format!("<h1>{}</h1>", escape(&self.title)) };
        push_html(&mut marked, events.into_iter());
        let (mut html, mut condition, mut is_after_figure) = (String::new(), (0, 0, false), false);
        let opening = |(figure, index, holds): (usize, usize, bool), side: bool| {
            format!(
                r#"<span data-figure="{figure}" data-claim="{index}" data-side="{side}"{}>"#,
                if holds == side { "" } else { " hidden" }
            )
        };
        for (before, part) in self.pieces(&marked) {
            html += if std::mem::take(&mut is_after_figure) {
                before.strip_prefix("</p>").unwrap_or(before)
            } else {
                before
            };
            let markup = match part {
                Some(Part::Figure(index)) => {
                    let figure = &self.figures[*index];
                    html.truncate(html.strip_suffix("<p>").unwrap_or(&html).len());
                    is_after_figure = true;
                    let caption = Some(escape(&figure.caption))
                        .filter(|it| !it.is_empty())
                        .map(|it| format!("<figcaption>{it}</figcaption>"));
                    // The knobs keep their room, so that nothing moves when they come.
                    format!(
                        r#"<figure class="screen" style="--knobs:{}">{}<div class="controls"></div>{}</figure>"#,
                        figure.setup.knobs.len(),
                        screen_html(figure, self.language, definitions)?,
                        caption.unwrap_or_default()
                    )
                }
                Some(Part::Value(figure, index, shown)) => format!(
                    r#"<b data-figure="{figure}" data-value="{index}">{}</b>"#,
                    escape(shown)
                ),
                Some(Part::Knob(figure, index, shown)) => format!(
                    r#"<b data-figure="{figure}" data-knob="{index}">{}</b>"#,
                    escape(shown)
                ),
                Some(Part::If(figure, index, holds)) => {
                    condition = (*figure, *index, *holds);
                    opening(condition, true)
                }
                Some(Part::Else) => format!("</span>{}", opening(condition, false)),
                Some(Part::End) => "</span>".into(),
                Some(Part::Image(_)) | None => String::new(),
            };
            html += &markup;
        }
        Ok(html)
    }
}
