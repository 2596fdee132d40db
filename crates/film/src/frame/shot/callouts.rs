//! Finds on stage what a story's callouts point at.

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
    let (targets, terms) = (picture.targets.clone(), picture.terms.clone());
    let place_of =
        |subject| targets.iter().find(|target| target.1 == subject).map(|target| target.0);
    let locate = |target: Target| {
        let place = match target {
            Target::Node(node) => place_of(Subject::Node(node)),
            // Among very many nodes, a container is only a part of its node's bar.
            Target::Container(id) => place_of(Subject::Container(id))
                .or_else(|| place_of(Subject::Node(shot.trace.containers[id.index()].node))),
            Target::Queue(queue) => place_of(Subject::Queue(queue)),
            Target::User(queue, user) => place_of(Subject::User(queue, user)),
            Target::App(app) => {
                let am = shot.trace.apps[app.index()]
                    .containers
                    .iter()
                    .find_map(|id| place_of(Subject::Container(*id)));
                place_of(Subject::App(app)).or_else(|| place_of(Subject::Request(app))).or(am)
            }
            Target::Term(term) => terms.iter().find(|drawn| drawn.1 == term).map(|drawn| drawn.0),
        };
        place.map(|place| camera.rect(place)).filter(|place| place.overlaps(camera.window()))
    };
    if shot.direction.callouts.is_empty() {
        return;
    }
    // The words may cover containers, which are many and alike, but no other text, mark or bar.
    let of_kind = |is_it: fn(&Subject) -> bool| {
        picture.targets.iter().filter(move |target| is_it(&target.1)).map(|target| target.0)
    };
    let containers: Vec<Rect> = of_kind(|it| matches!(it, Subject::Container(_))).collect();
    let is_precious = |shape: &Shape| match shape {
        Shape::Label(_) => !containers.iter().any(|place| place.contains(shape.bounds().centre())),
        shape => matches!(shape, Shape::Line(_)),
    };
    let shapes =
        picture.items().filter(|item| item.layer < Layer::Mask && is_precious(&item.shape));
    let places = shapes.map(|item| item.shape.bounds().grown(6.0));
    let bars = of_kind(|it| matches!(it, Subject::User(..) | Subject::Queue(_)));
    let avoid: Vec<Rect> = places.chain(bars).map(|place| camera.rect(place)).collect();
    let mut pen = picture.pen().on(Layer::Callout).entering(Entrance::Ready);
    card::callouts(
        &mut pen.group("callouts"),
        &shot.direction,
        &locate,
        camera.window(),
        &avoid,
        look.theme,
        progress,
    );
}
