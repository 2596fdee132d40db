use yarnscope_export::record::{Piece, Renderer};
use yarnscope_film::frame::{Colour, Frame, Label, Line, Patch, Rect, Shape, Tile, point, shaped};
use yarnscope_testkit::pictures::sample;

use super::Headless;

const BACKGROUND: Colour = Colour::hex(0x10141C);
const BLUE: Colour = Colour::hex(0x62B6F7);
const WHITE: Colour = Colour::hex(0xFFFFFF);

/// A stage, and the picture that its pieces add up to.
struct Screen {
    stage: Box<dyn Renderer>,
    width_px: usize,
    pixels: Vec<[u8; 4]>,
}

impl Screen {
    fn new(size_px: [u32; 2]) -> Self {
        let [width_px, height_px] = size_px.map(|side| side as usize);
        crate::assets::hand_in();
        let stage = Headless::start(size_px).unwrap();
        Self { stage, width_px, pixels: vec![[0; 4]; width_px * height_px] }
    }

    /// Gives the number of pixels that were drawn again.
    fn show(&mut self, shapes: Vec<Shape>) -> u32 {
        let frame = Frame { background: BACKGROUND, shapes, ..Frame::default() };
        let pieces = self.stage.draw(frame).unwrap();
        for Piece { area, rgba, stride } in &pieces {
            for (y, row) in (area.top as usize..).zip(rgba.chunks(*stride as usize)) {
                let row = &bytemuck::cast_slice(row)[..area.width() as usize];
                self.pixels[y * self.width_px + area.left as usize..][..row.len()]
                    .copy_from_slice(row);
            }
        }
        pieces.iter().map(|piece| piece.area.width() * piece.area.height()).sum()
    }

    /// What `shapes` look like when every pixel is drawn again.
    fn afresh(&mut self, shapes: Vec<Shape>) -> Vec<[u8; 4]> {
        self.stage.draw(Frame::default()).unwrap();
        assert_eq!(self.show(shapes) as usize, self.pixels.len());
        self.pixels.clone()
    }

    fn at(&self, x: usize, y: usize) -> Colour {
        Colour(self.pixels[y * self.width_px + x])
    }
}

fn filled(rect: Rect, fill: Colour) -> Tile {
    Tile { rect, fill, ..Tile::default() }
}

fn label(text: &str, x: f32, y: f32, size: f32, colour: Colour) -> Shape {
    Shape::Label(Label { origin: point(x, y), size, colour, run: shaped(text, true) })
}

/// Every kind of shape, some moving across others as `step` grows.
fn sampler(step: u32) -> Vec<Shape> {
    let moved = step as f32 * 37.3;
    let tile = |x, y| Tile { radius: 12.0, ..filled(Rect::new(x, y, 300.0, 160.0), BLUE) };
    let outlined = |x, y| Tile { outline: WHITE, outline_width: 3.0, ..tile(x, y) };
    let corners = [(100.0, 900.0), (500.0, 700.0 - moved), (500.0, 1000.0), (100.0, 1000.0)];
    let corners = corners.map(|(x, y)| point(x, y));
    let mut shapes = vec![
        Shape::Tile(filled(Rect::new(60.0, 60.0, 900.0 + moved, 500.0), WHITE.faded(0.1))),
        Shape::Tile(outlined(100.0, 100.0)),
        Shape::Tile(Tile { hatch: BACKGROUND.faded(0.4), ..tile(450.0, 100.0) }),
        Shape::Tile(Tile { is_dashed: true, fill: Colour::CLEAR, ..outlined(800.0, 100.0) }),
        Shape::Tile(Tile { is_dashed: true, ..outlined(100.0 + moved, 200.0 + moved / 3.0) }),
        Shape::Patch(Patch { corners, colour: BLUE.faded(0.5) }),
        Shape::Line(Line { from: corners[0], to: corners[1], width: 5.0, colour: WHITE }),
        label("4096 > 2048 用户上限", 700.0 - moved, 760.0, 96.0, WHITE),
        label(&format!("heartbeat {step}"), 820.0, 190.0, 28.0, BLUE.faded(0.8)),
    ];
    if step % 2 == 1 {
        shapes.swap(1, 4);
    }
    shapes
}

#[test]
fn a_repaired_picture_equals_a_fresh_one_in_any_order() {
    let mut screen = Screen::new([701, 433]);
    let fresh: Vec<_> = (0..6).map(|step| screen.afresh(sampler(step))).collect();
    for step in [4, 3, 2, 1, 0, 1, 2, 5, 0, 3] {
        let drawn = screen.show(sampler(step));
        assert!(0 < drawn && (drawn as usize) < screen.pixels.len() * 2 / 3, "drew {drawn} pixels");
        assert!(screen.pixels == fresh[step as usize], "step {step} differs");
    }
    assert_eq!(screen.show(sampler(3)), 0);
}

#[test]
fn colours_are_exact_and_edges_are_smooth() {
    let mut screen = Screen::new([1920, 1080]);
    let card = filled(Rect::new(100.5, 100.0, 400.0, 200.0), BLUE);
    let ring = Tile { outline: WHITE, outline_width: 4.0, ..card };
    screen.show(vec![
        Shape::Tile(card),
        Shape::Tile(Tile { rect: Rect::new(600.0, 100.0, 200.0, 200.0), radius: 40.0, ..ring }),
        Shape::Tile(filled(Rect::new(100.0, 400.0, 0.25, 100.0), WHITE)),
    ]);
    let is_near =
        |one: Colour, other: Colour| one.0.iter().zip(other.0).all(|(a, b)| a.abs_diff(b) <= 1);
    let row = |xs: [usize; 3], y| xs.map(|x| screen.at(x, y));
    assert_eq!(row([99, 101, 300], 200), [BACKGROUND, BLUE, BLUE]);
    assert!(is_near(screen.at(100, 200), BACKGROUND.towards(BLUE, 0.5)));
    assert_eq!(row([600, 603, 604], 200), [WHITE, WHITE, BLUE]);
    assert_eq!(row([605, 700, 795], 105), [BACKGROUND, BLUE, BACKGROUND]);
    assert!(is_near(screen.at(100, 450), BACKGROUND.towards(WHITE, 0.25)));
}

#[test]
fn patches_meet_without_a_gap_or_an_overlap() {
    let mut screen = Screen::new([480, 270]);
    let patch = |corners: [(f32, f32); 4]| {
        Shape::Patch(Patch { corners: corners.map(|(x, y)| point(x, y)), colour: BLUE.faded(0.5) })
    };
    let [a, b, c, d] = [(102.0, 102.0), (902.0, 102.0), (902.0, 502.0), (102.0, 502.0)];
    let whole = screen.afresh(vec![patch([a, b, c, d])]);
    assert_ne!(screen.at(100, 100), BACKGROUND);
    assert!(screen.afresh(vec![patch([a, b, c, c]), patch([a, a, d, c])]) == whole);
}

#[test]
fn the_stage_is_letterboxed_in_the_background_colour() {
    let mut screen = Screen::new([320, 240]);
    screen.show(vec![Shape::Tile(filled(Rect::new(-500.0, -500.0, 4000.0, 4000.0), BLUE))]);
    assert_eq!([29, 30, 209, 210].map(|y| screen.at(0, y)), [BACKGROUND, BLUE, BLUE, BACKGROUND]);
}

#[test]
fn no_glyph_is_lost_when_the_atlas_fills() {
    let mut screen = Screen::new([1920, 1080]);
    let visible = || label("队列", 100.0, 500.0, 400.0, WHITE);
    let alone = screen.afresh(vec![visible()]);
    assert!(alone.contains(&WHITE.0));
    let off_stage = |size| label("容量调度器", 0.0, -2000.0, size as f32, WHITE);
    screen.show((500..506).map(off_stage).chain([visible()]).collect());
    assert!(screen.pixels == alone);
}

#[test]
fn images_are_placed_clipped_and_told_apart() {
    use yarnscope_film::{artwork::Artwork, frame::Image};
    let read = |bytes: &[u8]| std::sync::Arc::new(Artwork::read("a", bytes.into()).unwrap());
    let white = br#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1"><path d="M0 0H2V1H0" fill="white"/></svg>"#;
    let (halves, white) = (read(&sample(image::ImageFormat::Png)), read(white));
    let rect = Rect::new(200.0, 200.0, 800.0, 400.0);
    let mut screen = Screen::new([960, 540]);
    screen.show(vec![Shape::Image(Image::whole(&white, rect))]);
    assert_eq!(
        [99, 100, 499, 500].map(|x| screen.at(x, 200)),
        [BACKGROUND, WHITE, WHITE, BACKGROUND]
    );

    let shapes = || {
        let strip = Image { clip: Rect { height: 100.0, ..rect }, ..Image::whole(&white, rect) };
        vec![Shape::Image(Image::whole(&halves, rect)), Shape::Image(strip)]
    };
    screen.show(shapes());
    assert_eq!([screen.at(150, 149), screen.at(150, 150)], [WHITE, Colour::hex(0xFF0000)]);
    assert!(screen.at(450, 200).0[2].abs_diff(128 + BACKGROUND.0[2] / 2) <= 1);
    assert!(screen.pixels.clone() == screen.afresh(shapes()));
}
