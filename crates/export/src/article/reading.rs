//! Finds an article's figures, values and images, and checks them.

use std::{ops::Range, path::Path, sync::Arc};

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Options, Parser, Tag, TagEnd};
use yarnscope_core::{
    error::{Problem, Result},
    source::Source,
};
use yarnscope_film::artwork::{Artwork, MAX_IMAGE_MB};
use yarnscope_host::files;
use yarnscope_words::Language;

use super::{Article, Figure, MARK, OpenScene, Part};

const LIMIT_MB: usize = 2;
const MOST_FIGURES: usize = 200;
const MOST_PARTS: usize = 5000;

pub(super) fn parser(text: &str) -> Parser<'_> {
    Parser::new_ext(
        text,
        Options::ENABLE_TABLES
            | Options::ENABLE_STRIKETHROUGH
            | Options::ENABLE_FOOTNOTES
            | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS,
    )
}

/// The text's events, with each stretch of prose as one.
fn events(text: &str) -> Vec<(Event<'_>, Range<usize>)> {
    let (mut all, mut is_code): (Vec<(Event, Range<usize>)>, _) = (Vec::new(), false);
    for (event, place) in parser(text).into_offset_iter() {
        is_code = matches!(event, Event::Start(Tag::CodeBlock(_)))
            || is_code && matches!(event, Event::Text(_));
        match (all.last_mut(), &event) {
            (Some((Event::Text(_), earlier)), Event::Text(_) | Event::SoftBreak) if !is_code => {
                earlier.end = place.end
            }
            _ => all.push((event, place)),
        }
    }
    all
}

struct Reader<'a> {
    source: &'a Arc<Source>,
    article: Article,
    /// The place in the source of each of the article's parts.
    places: Vec<Range<usize>>,
    /// How deep in the markup an `{if}` stands open, where, and whether it has had its `{else}`.
    condition: Option<(usize, Range<usize>, bool)>,
    depth: usize,
}

impl Article {
    /// With no `language`, it is Chinese if much of it is.
    pub fn read(path: &Path, language: Option<Language>, open: OpenScene) -> Result<Self> {
        let source = &files::read_up_to(path, LIMIT_MB)?;
        if let Some(at) = source.text.find(MARK) {
            return Err(Problem::new(said!("article-private-character"))
                .at(source, at..at + MARK[0].len_utf8()));
        }
        let chinese =
            source.text.chars().filter(|it| ('\u{4E00}'..='\u{9FFF}').contains(it)).count();
        let language = language.unwrap_or(if 10 * chinese > source.text.chars().count() {
            Language::Zh
        } else {
            Language::En
        });
        let (all, mut figures, mut blocks) = (events(&source.text), Vec::new(), Vec::new());
        for (index, (event, place)) in all.iter().enumerate() {
            if !matches!(event, Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(kind))) if kind.trim() == "figure")
            {
                continue;
            }
            let fence = place.start
                ..place.start + source.text[place.clone()].lines().next().map_or(0, str::len);
            if figures.len() == MOST_FIGURES {
                return Err(Problem::new(say!(
                    "article-too-many",
                    figures = MOST_FIGURES,
                    parts = MOST_PARTS
                ))
                .at(source, fence));
            }
            let inside = all[index + 1..].iter().take_while(|it| matches!(it.0, Event::Text(_)));
            let lines = inside.flat_map(|(_, place)| {
                source.text[place.clone()].split_inclusive('\n').scan(place.start, |start, line| {
                    Some(std::mem::replace(start, *start + line.len())..*start)
                })
            });
            figures.push(Figure::read(source, fence, &Vec::from_iter(lines), open)?);
            blocks.push(place.start);
        }
        let article = Self {
            title: String::new(),
            description: String::new(),
            language,
            figures,
            text: String::new(),
            parts: Vec::new(),
        };
        let mut reader = Reader { source, article, places: Vec::new(), condition: None, depth: 0 };
        reader.walk(&all, &blocks)?;
        reader.finish()
    }

    /// The plain words of the first block that ends so.
    fn first(&self, end: impl Fn(&TagEnd) -> bool) -> Result<String> {
        let (text, mut words) = (
            self.settled(&self.text, super::plain::escaped, &mut |_| Ok(String::new()))?,
            String::new(),
        );
        for event in parser(&text) {
            match event {
                Event::Text(text) | Event::Code(text) => words += &text,
                Event::SoftBreak if words.ends_with(|it: char| it.is_ascii()) => words += " ",
                Event::End(tag) if end(&tag) && !words.is_empty() => return Ok(words),
                Event::Start(Tag::Paragraph | Tag::Heading { .. }) => words.clear(),
                _ => {}
            }
        }
        Ok(String::new())
    }
}

impl Reader<'_> {
    fn at(&self, place: &Range<usize>) -> impl Fn(Problem) -> Problem + use<> {
        let (source, place) = (self.source.clone(), place.clone());
        move |problem| problem.at(&source, place.clone())
    }

    fn add(&mut self, part: Part, place: Range<usize>) -> Result<()> {
        if self.places.len() == MOST_PARTS {
            return Err(self.at(&place)(Problem::new(say!(
                "article-too-many",
                figures = MOST_FIGURES,
                parts = MOST_PARTS
            ))));
        }
        self.article.parts.push(part);
        self.places.push(place);
        Ok(())
    }

    /// `blocks` has where each figure starts.
    fn walk(&mut self, events: &[(Event, Range<usize>)], blocks: &[usize]) -> Result<()> {
        let mut passed = 0;
        for (event, place) in events {
            match event {
                Event::Start(_) => self.depth += 1,
                Event::End(_) => self.depth -= 1,
                _ => {}
            }
            if let Some((_, opened, _)) = self.condition.as_ref().filter(|it| it.0 > self.depth) {
                return Err(self.at(opened)(Problem::new(said!("article-open-if"))));
            }
            if place.start < passed {
                continue;
            }
            match event {
                Event::Start(Tag::CodeBlock(_)) => {
                    passed = place.end;
                    if let Ok(figure) = blocks.binary_search(&place.start) {
                        self.add(
                            Part::Figure(figure),
                            place.start
                                ..place.start + self.source.text[place.clone()].trim_end().len(),
                        )?;
                    }
                }
                Event::Start(Tag::MetadataBlock(_)) => {
                    passed = place.end;
                    let field = |key| {
                        self.source.text[place.clone()]
                            .lines()
                            .find_map(|line| line.strip_prefix(key))
                            .unwrap_or_default()
                            .trim()
                            .trim_matches(['"', '\''])
                            .to_owned()
                    };
                    (self.article.title, self.article.description) =
                        (field("title:"), field("description:"));
                }
                Event::Start(Tag::Link { dest_url, link_type, .. }) => {
                    let scheme = dest_url
                        .split_once(':')
                        .map(|it| it.0)
                        .filter(|it| !it.contains(['/', '#', '?']));
                    if scheme.is_some_and(|scheme| {
                        !["http", "https", "mailto"].contains(&&*scheme.to_ascii_lowercase())
                    }) {
                        return Err(self.at(place)(Problem::new(said!("article-unsafe-link"))));
                    }
                    passed = if *link_type == LinkType::Autolink { place.end } else { passed };
                }
                Event::Start(Tag::Image { dest_url, .. }) => {
                    passed = place.end;
                    self.image(dest_url, place).map_err(self.at(place))?;
                }
                Event::Text(_) => self.prose(
                    place,
                    blocks.partition_point(|start| *start < place.start).saturating_sub(1),
                )?,
                _ => {}
            }
        }
        Ok(())
    }

    fn image(&mut self, name: &str, place: &Range<usize>) -> Result<()> {
        let written = self.source.text[place.clone()]
            .rfind(name)
            .filter(|_| !name.is_empty() && !name.contains("//") && !name.starts_with("data:"));
        let start =
            place.start + written.ok_or_else(|| Problem::new(said!("article-remote-image")))?;
        let path = self.source.path.with_file_name("").join(name.replace("%20", " "));
        files::refuse_special(&path)?;
        let file = Artwork::read(name, files::read_bytes(&path, MAX_IMAGE_MB)?)?.to_share(name)?;
        self.add(Part::Image(file), start..start + name.len())
    }

    fn prose(&mut self, place: &Range<usize>, figure: usize) -> Result<()> {
        let (source, mut from) = (self.source, place.start);
        while let Some(start) = source.text[from..place.end].find('{').map(|at| from + at) {
            from = start + 1;
            // As in `\{`, and in a shell's `${HOME}`.
            if source.text[..start].ends_with(['\\', '$']) {
                continue;
            }
            let unclosed = || {
                self.at(&(start..from))(
                    Problem::new(say!("words-text-no-closing", opener = "{", closer = "}"))
                        .help(said!("article-escape-brace")),
                )
            };
            from += source.text[from..place.end].find('}').ok_or_else(unclosed)? + 1;
            let written =
                Vec::from_iter(source.text[start + 1..from - 1].split_whitespace()).join(" ");
            let part = self.part(&written, figure, start..from).map_err(self.at(&(start..from)))?;
            self.add(part, start..from)?;
        }
        Ok(())
    }

    fn part(&mut self, written: &str, index: usize, place: Range<usize>) -> Result<Part> {
        let (language, depth) = (self.article.language, self.depth);
        let is_level = self.condition.as_ref().is_some_and(|it| it.0 == depth);
        match (written, &mut self.condition) {
            ("else", Some((.., has_else @ false))) if is_level => {
                *has_else = true;
                return Ok(Part::Else);
            }
            ("end", condition) if is_level => {
                *condition = None;
                return Ok(Part::End);
            }
            ("else" | "end", _) => return Err(Problem::new(said!("article-open-if"))),
            (_, Some(_)) if written.starts_with("if ") => {
                return Err(Problem::new(said!("article-open-if")));
            }
            _ => {}
        }
        let no_figure =
            || Problem::new(said!("article-no-figure")).help(said!("article-escape-brace"));
        let figure = self.article.figures.get_mut(index).ok_or_else(no_figure)?;
        let viewer = figure.viewer(language)?;
        Ok(match written.split_once(' ') {
            Some(("if", claim)) => {
                self.condition = Some((depth, place, false));
                figure.setup.claims.push(claim.into());
                Part::If(index, figure.setup.claims.len() - 1, viewer.holds(claim)?)
            }
            Some(("knob", name)) => {
                let names = || viewer.knobs().iter().map(|knob| knob.name.as_str());
                let at = names().position(|known| known == name).ok_or_else(|| {
                    Problem::new(say!("article-no-knob", name)).suggest(name, names())
                })?;
                let knob = &viewer.knobs()[at];
                Part::Knob(index, at, knob.shown(viewer.value_of(knob), language))
            }
            _ => {
                figure.setup.values.push(written.into());
                Part::Value(index, figure.setup.values.len() - 1, viewer.value(written)?)
            }
        })
    }

    fn finish(self) -> Result<Article> {
        let (Self { source, mut article, places, .. }, mut from) = (self, 0);
        for (index, (place, part)) in places.into_iter().zip(&article.parts).enumerate() {
            let mark = format!("{}{index}{}", MARK[0], MARK[1]);
            article.text += &source.text[std::mem::replace(&mut from, place.end)..place.start];
            // A fence needs no blank line around it, and a paragraph does.
            article.text +=
                &if matches!(part, Part::Figure(_)) { format!("\n{mark}\n") } else { mark };
        }
        article.text += &source.text[from..];
        if article.title.is_empty() {
            article.title = article.first(|end| matches!(end, TagEnd::Heading(_)))?;
        }
        if article.title.is_empty() {
            return Err(Problem::new(said!("article-no-title")).at(source, 0..0));
        }
        if article.description.is_empty() {
            article.description = article.first(|end| *end == TagEnd::Paragraph)?;
        }
        Ok(article)
    }
}
