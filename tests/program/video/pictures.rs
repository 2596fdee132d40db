//! Stills and PNG folders.

use std::fs;

use super::studio::{HEIGHT, Studio, WIDTH, assert_refused, succeed};

const DARK_BACKGROUND: [u8; 3] = [0x10, 0x14, 0x1C];
const LIGHT_BACKGROUND: [u8; 3] = [0xFB, 0xF9, 0xF4];

/// The rows at the foot of the stage, where the caption stands alone.
fn caption_of(picture: &[u8]) -> &[u8] {
    &picture[WIDTH * (HEIGHT * 11 / 12) * 3..]
}

fn has_ink(pixels: &[u8]) -> bool {
    pixels.chunks(3).any(|pixel| pixel != DARK_BACKGROUND)
}

#[test]
fn frame_n_is_the_still_at_n_over_fps() {
    let studio = Studio::new();
    let frames = studio.exact_frames("--fps 5");
    assert!(has_ink(caption_of(&frames[0])), "the first frame lacks its text");
    assert!(frames.iter().all(|frame| has_ink(frame)));
    let moving: Vec<_> = (1..frames.len()).filter(|n| frames[*n] != frames[n - 1]).collect();
    for n in [0, moving[0], moving[moving.len() / 2], frames.len() - 1] {
        assert!(frames[n] == studio.still(&format!("--at {}", n as f64 / 5.0)), "frame {n}");
    }
}

#[test]
fn a_part_has_the_frames_of_the_whole_from_its_start_to_before_its_end() {
    let studio = Studio::new();
    let whole = studio.exact_frames("--fps 5");
    assert!(studio.exact_frames("--fps 5 --from 1.4 --to 4") == whole[7..20]);
    let first = studio.exact_frames("--fps 5 --chapter 1");
    let second = studio.exact_frames("--fps 5 --chapter after");
    assert!([first, second.clone()].concat() == whole);
    assert!(studio.exact_frames("--fps 5 --chapter 之后 --from 1 --to 2") == second[5..10]);
}

#[test]
fn language_theme_and_captions_reach_the_picture() {
    let studio = Studio::new();
    let english = studio.still("");
    assert_eq!(english[..3], DARK_BACKGROUND);
    assert_eq!(studio.still("--theme light")[..3], LIGHT_BACKGROUND);
    assert!(caption_of(&studio.still("--lang zh")) != caption_of(&english));
    assert!(!has_ink(caption_of(&studio.exact_frames("--no-captions --to 0.01")[0])));
}

#[test]
fn four_k_is_drawn_and_not_scaled_up() {
    let studio = Studio::new();
    // The share of inked pixels that lie on a soft edge stays the same when a picture is enlarged.
    let softness = |size: &str| {
        let picture = studio.still(&format!("--size {size}"));
        let caption = picture[picture.len() / 12 * 11..].iter().step_by(3);
        let inked: Vec<_> = caption.filter(|red| **red > 0x20).collect();
        inked.iter().filter(|red| ***red < 0xE0).count() as f64 / inked.len() as f64
    };
    let (full_hd, four_k) = (softness("1920x1080"), softness("3840x2160"));
    assert!(0.0 < four_k && four_k < 0.7 * full_hd, "{four_k} against {full_hd}");
}

#[test]
fn a_png_folder_replaces_its_own_frames_and_no_other_file() {
    let studio = Studio::new();
    studio.record("my.frames/", "--fps 4 --to 1");
    studio.write("my.frames/notes.txt", "mine");
    studio.record("my.frames", "--fps 2 --to 1");
    let names = ["frame-000000.png", "frame-000001.png", "notes.txt"];
    assert_eq!(studio.names_in("my.frames"), names);

    let foreign =
        "-v error -y -f lavfi -i color=red:s=16x16 -frames:v 1 my.frames/frame-000001.png";
    succeed(&mut studio.command("ffmpeg", foreign));
    let before = fs::read(studio.path("my.frames/frame-000001.png")).unwrap();
    let output = studio.yarnscope("record", "my.frames", "--to 1").output().unwrap();
    assert_refused(&output, "did not make its frame-000001.png");
    assert_eq!(studio.names_in("my.frames"), names);
    assert_eq!(fs::read(studio.path("my.frames/frame-000001.png")).unwrap(), before);
}

#[test]
fn a_portrait_size_fills_its_frame() {
    let studio = Studio::new();
    let still = studio.still("--size 180x320 --beat 2");
    // Letterboxed, the stage would have only the middle third.
    let thirds: Vec<bool> = still.chunks(180 * 107 * 3).map(has_ink).collect();
    assert_eq!(thirds, [true; 3]);
    studio.record("tall", "--size 180x320 --to 0.01");
    let first = studio.decode("tall/frame-000000.png", "-pix_fmt rgb24 -f rawvideo");
    assert!(first == studio.still("--size 180x320"));
}
