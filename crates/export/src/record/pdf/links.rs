//! The web addresses on a page, and where each stands.

use std::sync::LazyLock;

use regex::Regex;
use yarnscope_film::{
    frame::{Frame, Rect, Shape, shaped},
    story::{Figure, Timeline},
};

/// Without a scheme it needs a path, or `root.etl` would be one.
static ADDRESS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?i-u)(https?://[a-z0-9]|\b([a-z0-9-]+\.)+(com|org|net|io|dev|cn)/)[!#-;=?-~]*[a-z0-9/=]"#).expect("the pattern is valid")
});

/// The addresses come from the beat's words, since the stage may have wrapped or cut them.
pub fn in_beat(timeline: &Timeline, beat: usize, frame: &Frame) -> Vec<(Rect, String)> {
    let card = timeline.shot_at(timeline.beats[beat].rest_s).direction.card.as_ref();
    let lines =
        card.iter().flat_map(|card| [&card.kicker, &card.title].into_iter().chain(&card.lines));
    let mut texts = Vec::from_iter(
        lines.map(|words| String::from_iter(words.iter().map(|phrase| &*phrase.text))),
    );
    texts.push(timeline.beats[beat].caption.clone());
    if let Some(Figure::Qr(code)) = card.and_then(|card| card.figure.as_deref()) {
        texts.push(code.link.clone());
    }
    let addresses = Vec::from_iter(
        texts.iter().flat_map(|text| ADDRESS.find_iter(text)).map(|found| found.as_str()),
    );
    let link = |shape: &Shape| {
        let Shape::Label(label) = shape else { return None };
        let (text, whole) = (&*label.run.text, label.text_box());
        let (address, place) = match addresses
            .iter()
            .filter_map(|it| Some((*it, text.find(it)?)))
            .max_by_key(|it| it.0.len())
        {
            Some((address, at)) => {
                let [left, right] = [at, at + address.len()].map(|end| {
                    whole.x + shaped(&text[..end], label.run.is_bold).width_em * label.size
                });
                (address, Rect { x: left, width: right - left, ..whole })
            }
            None => {
                let part = Some(text.trim().trim_end_matches('…'))
                    .filter(|part| part.len() > 4 && part.contains(['/', '.']))?;
                (*addresses.iter().find(|address| address.contains(part))?, whole)
            }
        };
        Some((
            place,
            if address.contains("://") { address.into() } else { format!("https://{address}") },
        ))
    };
    frame.shapes.iter().filter_map(link).collect()
}
