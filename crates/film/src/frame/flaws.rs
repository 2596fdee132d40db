//! What would spoil a picture for the room.

use super::{
    Aspect, Label, Line, Rect, Shape,
    picture::{Layer, Picture},
    point,
    rich::SMALLEST_TEXT,
    stage::{Camera, is_visible},
};

/// Projectors crop a little.
const CROPPED_PX: f32 = 16.0;

pub fn of(picture: Picture, aspect: Aspect) -> Vec<String> {
    let (camera, safe_area) = (
        Camera::on(picture.close_up, aspect),
        aspect.stage().grown(if aspect.has_banner() { -CROPPED_PX } else { 0.0 }),
    );
    let mut flaws = picture.overflows.clone();
    let mut labels: Vec<Label> = Vec::new();
    let at_rest = picture.figures.iter().filter(|figure| !figure.way.is_passing);
    let (mut strokes, mut plates): (Vec<Line>, Vec<Rect>) = (Vec::new(), Vec::new());
    for item in at_rest.flat_map(|figure| &figure.items).filter(|item| is_visible(&item.shape)) {
        let is_filmed = item.layer < Layer::Banner;
        let seen =
            if is_filmed { camera.shape(item.shape.clone()) } else { Some(item.shape.clone()) };
        let (bounds, name) = match seen {
            Some(Shape::Label(label)) if !label.run.text.trim().is_empty() => {
                // A callout's words stand on a plate, which covers whatever it cannot avoid.
                let under = if item.layer == Layer::Callout { &[] } else { &labels[..] };
                flaws.extend(of_label(&label, under));
                let seen = (label.text_box(), Some(label.run.text.clone()));
                labels.extend((item.layer != Layer::Callout).then_some(label));
                seen
            }
            // An image may fill the frame.
            Some(Shape::Label(_) | Shape::Image(_)) | None => continue,
            Some(shape) => {
                // Words may lie over a grid.
                if let (Shape::Line(line), Layer::Fill | Layer::Rule) = (&shape, item.layer) {
                    strokes.push(*line);
                }
                plates.extend(plate_of(&shape).filter(|_| item.layer == Layer::Rule));

                (shape.bounds(), None)
            }
        };
        let corners = [point(bounds.x, bounds.y), point(bounds.right(), bounds.bottom())];
        // A close-up leaves the rest of its shot outside the frame on purpose.
        if corners.iter().all(|corner| safe_area.contains(*corner))
            || (is_filmed && !camera.is_wide())
        {
            continue;
        }
        flaws.push(match name {
            Some(text) => say!("flaws-runs-off-stage", text),
            None => say!(
                "flaws-shape-at-runs",
                bounds = format!("{:.0}", bounds.x),
                other_bounds = format!("{:.0}", bounds.y)
            ),
        });
    }
    let bare = labels
        .iter()
        .filter(|label| !plates.iter().any(|plate| plate.contains(label.text_box().centre())));
    let struck = bare.filter(|label| strokes.iter().any(|line| strikes(line, label)));
    flaws.extend(struck.map(|label| say!("flaws-line-through", text = label.run.text.trim())));
    flaws.sort();
    flaws.dedup();
    flaws
}

/// What hides the lines behind it.
fn plate_of(shape: &Shape) -> Option<Rect> {
    match shape {
        Shape::Tile(tile) if tile.fill.0[3] == u8::MAX => Some(tile.rect),
        _ => None,
    }
}

fn strikes(line: &Line, label: &Label) -> bool {
    let letters = label.text_box().inset(0.15 * label.size, 0.22 * label.size);
    let steps = (line.from.distance_to(line.to) / 4.0).ceil().max(1.0);
    Shape::Line(*line).bounds().overlaps(letters)
        && (0..=steps as usize)
            .any(|step| letters.contains(line.from.towards(line.to, step as f32 / steps)))
}

fn of_label(label: &Label, earlier: &[Label]) -> Vec<String> {
    let text = &label.run.text;
    let missing = label.run.missing.iter().map(|character| {
        say!(
            "flaws-font-lacks-u",
            character,
            other_character = format!("{:04X}", u32::from(*character))
        )
    });
    // The pieces of one line touch.
    let ink = label.text_box().grown(-1.0);
    let overlaps = earlier
        .iter()
        .filter(|other| other.text_box().overlaps(ink))
        .map(|other| say!("flaws-overlaps", text, other = other.run.text));
    let small = (label.size < SMALLEST_TEXT - 0.01)
        .then(|| say!("flaws-only-px-high", text, size = label.size));
    missing.chain(overlaps).chain(small).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::frame::{
        Colour,
        rich::{Rich, body},
    };

    fn flaws_of(texts: &[(f32, Rich)]) -> Vec<String> {
        let mut picture = Picture::default();
        let mut pen = picture.pen();
        texts.iter().for_each(|(x, text)| pen.text(*x, 500.0, text));
        of(picture, Aspect::Landscape)
    }

    #[test]
    fn each_kind_of_flaw_is_named() {
        let word = |text: &str| body().plain(text, Colour::hex(0));
        assert!(flaws_of(&[(100.0, word("上限 ≤ 2048").bold(" MB", Colour::hex(0)))]).is_empty());
        assert_eq!(
            flaws_of(&[(100.0, word("one")), (120.0, word("two"))]),
            ["\"two\" overlaps \"one\""]
        );
        assert_eq!(flaws_of(&[(1900.0, word("edge"))]), ["\"edge\" runs off the stage"]);
        assert_eq!(
            flaws_of(&[(100.0, Rich::new(20.0).plain("tiny", Colour::hex(0)))]),
            ["\"tiny\" is only 20 px high"]
        );
        let mut struck = Picture::default();
        struck.pen().text(100.0, 500.0, &word("guarantee"));
        struck.pen().line(point(50.0, 490.0), point(900.0, 495.0), 5.0, Colour::hex(0));
        assert_eq!(of(struck, Aspect::Landscape), ["a line strikes through “guarantee”"]);
        assert!(flaws_of(&[(100.0, word("한"))])[0].contains("U+D55C"));
    }
}
