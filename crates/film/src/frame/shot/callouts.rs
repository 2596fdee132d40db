//! Puts a story's callouts on a picture.

use yarnscope_core::trace::Subject;

use crate::{
    frame::{
        Look, Rect, Shape, card,
        picture::{Entrance, Layer, Picture},
        stage::Camera,
    },
    story::{Shot, Target},
};

pub fn draw(picture: &mut Picture, shot: &Shot, look: Look, progress: f32) {
    let camera = Camera::on(picture.close_up, look.aspect);
    let locate = |target: Target| {
        let place = camera.rect(*picture.places_of(target, shot).first()?);
        place.overlaps(camera.window()).then_some(place)
    };
    let places: Vec<Option<Rect>> =
        shot.direction.callouts.iter().map(|it| locate(it.target?)).collect();
    // The words may cover an empty track, but no text, mark, node or length.
    let is_precious = |shape: &Shape| !matches!(shape, Shape::Tile(_));
    let shapes = picture.items().filter(|item| {
        (Layer::Fill..Layer::Banner).contains(&item.layer) && is_precious(&item.shape)
    });
    let nodes = picture
        .targets
        .iter()
        .filter(|target| matches!(target.1, Subject::Node(_)))
        .map(|target| target.0);
    let lengths = picture
        .things
        .iter()
        .filter(|thing| matches!(thing.1, Target::User(_) | Target::Queue(_)))
        .map(|thing| thing.0);
    let avoid = shapes.map(|item| item.shape.bounds().grown(6.0)).chain(nodes).chain(lengths);
    let avoid: Vec<Rect> = avoid.map(|place| camera.rect(place)).collect();
    let mut pen = picture.pen().on(Layer::Callout).entering(Entrance::Ready);
    card::callouts(
        &mut pen.group("callouts"),
        &shot.direction,
        &places,
        camera.window(),
        &avoid,
        look.theme,
        progress,
    );
}
