//! A dozen frames against their reference pictures. `scripts/renew-pictures` draws those again.

use std::{env, fs, path::Path};

use image::RgbImage;

use super::studio::{Studio, YARNSCOPE, distance, succeed};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/video/references");
/// Pictures are compared in squares, so that one wrong word is not lost in the whole.
const SQUARE_PX: u32 = 16;
/// Out of 255. Drivers differ by a level or two in how they blend an edge.
const TOLERANCE: f64 = 6.0;

const FRAMES: [(&str, &str); 12] = [
    ("card", "--beat 1 --lang zh --theme dark"),
    ("cluster", "--beat 2 --lang en --theme dark"),
    ("decision", "--beat 3 --lang en --theme light"),
    ("decision-in-motion", "--at 11 --lang en --theme dark"),
    ("formula", "--beat 4 --lang zh --theme light"),
    ("am-limit", "--beat 5 --lang en --theme dark"),
    ("table", "--beat 6 --lang zh --theme dark"),
    ("queues", "--beat 7 --lang en --theme light"),
    ("queues-portrait", "--beat 7 --lang zh --theme dark --size 360x640"),
    ("chart", "--beat 8 --lang zh --theme light"),
    ("timeline", "--beat 9 --lang en --theme dark"),
    ("side-by-side", "--beat 10 --lang zh --theme light"),
];

/// The most by which any square differs, and its corner.
fn worst_square(one: &RgbImage, other: &RgbImage) -> (f64, [u32; 2]) {
    assert_eq!(one.dimensions(), other.dimensions());
    let starts = |side: u32| (0..side).step_by(SQUARE_PX as usize);
    let corners = starts(one.height()).flat_map(|y| starts(one.width()).map(move |x| [x, y]));
    let square = |picture, [x, y]: [u32; 2]| {
        image::imageops::crop_imm(picture, x, y, SQUARE_PX, SQUARE_PX).to_image()
    };
    let distances =
        corners.map(|corner| (distance(&square(one, corner), &square(other, corner)), corner));
    distances.max_by(|one, other| one.0.total_cmp(&other.0)).unwrap()
}

fn open(path: &Path) -> RgbImage {
    image::open(path).unwrap_or_else(|cause| panic!("{}: {cause}", path.display())).into_rgb8()
}

#[test]
fn a_dozen_frames_look_as_they_did() {
    let (studio, mut changes) = (Studio::new(), Vec::new());
    for (name, options) in FRAMES {
        let file = format!("{name}.png");
        let size = if options.contains("--size") { "" } else { "--size 640x360" };
        let mut still = studio.command(YARNSCOPE, &format!("still {options} {size} -o {file}"));
        succeed(still.arg(format!("{FOLDER}/scene.ron")));
        let (drawn, reference) = (studio.path(&file), Path::new(FOLDER).join(&file));
        if env::var_os("YARNSCOPE_RENEW_PICTURES").is_some() {
            fs::copy(&drawn, &reference).unwrap();
        }
        let (worst, corner) = worst_square(&open(&drawn), &open(&reference));
        if worst > TOLERANCE {
            let kept = Path::new(env!("CARGO_TARGET_TMPDIR")).join(&file);
            fs::copy(&drawn, &kept).unwrap();
            changes.push(format!("{} is off by {worst:.0} at {corner:?}", kept.display()));
        }
    }
    assert!(
        changes.is_empty(),
        "{}\nIf that is meant, run scripts/renew-pictures.",
        changes.join("\n")
    );
}

#[test]
fn the_tolerance_passes_another_drivers_rounding_but_not_a_missing_letter() {
    let reference = open(&Path::new(FOLDER).join("cluster.png"));
    let (mut rounded, mut marked) = (reference.clone(), reference.clone());
    rounded.iter_mut().for_each(|level| *level = level.saturating_add(2));
    assert!(worst_square(&reference, &rounded).0 < TOLERANCE);
    (0..7).for_each(|y| marked.put_pixel(2, y, image::Rgb([200; 3])));
    assert!(worst_square(&reference, &marked).0 > TOLERANCE);
}
