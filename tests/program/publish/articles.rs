//! Articles, as `check` and `publish` take them, and a still as SVG.

use std::{fs, path::Path, process::Command};

use super::{assert_refuses, desk, publish};

fn yarnscope() -> Command {
    Command::new(env!("CARGO_BIN_EXE_yarnscope"))
}

fn in_project(path: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn example() -> String {
    let page =
        fs::read_to_string(in_project("docs/reference/articles.md")).unwrap().replace("\r\n", "\n");
    page.split("````markdown\n").nth(1).unwrap().split("````").next().unwrap().into()
}

#[test]
fn the_projects_articles_and_the_manuals_pass_a_strict_check() {
    let desk = desk();
    fs::write(desk.path().join("post.md"), example()).unwrap();
    let own = in_project("articles")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().unwrap() == "md");
    let done = yarnscope()
        .args(["check", "--strict"])
        .args(own)
        .arg(desk.path().join("post.md"))
        .output()
        .unwrap();
    assert_eq!(String::from_utf8_lossy(&done.stderr), "");
    assert_eq!(String::from_utf8_lossy(&done.stdout).matches(": ok").count(), 11);
}

#[test]
fn plain_markdown_has_a_picture_for_each_figure_and_only_the_claims_that_hold() {
    let desk = desk();
    fs::write(desk.path().join("post.md"), example()).unwrap();
    assert_refuses(
        &mut publish(&desk, &["post.md", "-o", "post.md"]),
        "one of the files being read",
    );
    assert!(
        publish(&desk, &["post.md", "-o", "plain.md"])
            .env_remove("YARNSCOPE_PLAYER")
            .output()
            .unwrap()
            .status
            .success()
    );
    let text = fs::read_to_string(desk.path().join("plain.md")).unwrap();
    assert!(
        text.contains("](plain-1.png)")
            && text.contains("4 GB")
            && text.contains("still waits")
            && !text.contains("Nothing waits")
            && !text.contains(['{', '\u{E000}']),
        "{text}"
    );
    let picture = image::open(desk.path().join("plain-1.png")).unwrap().into_rgb8();
    assert!(picture.pixels().filter(|pixel| pixel.0 == [0x1E, 0x71, 0xD5]).count() > 10_000);
}

#[test]
fn a_mistake_in_an_article_writes_nothing() {
    let desk = desk();
    fs::write(desk.path().join("post.md"), example() + "\n{alice.nothing}").unwrap();
    let line = example().lines().count() + 2;
    assert_refuses(&mut publish(&desk, &["post.md", "-o", "post/"]), &format!("post.md:{line}:"));
    assert!(!desk.path().join("post").exists());
}

#[test]
fn a_still_as_svg_is_the_same_picture_as_the_png() {
    let desk = desk();
    let still = |arguments: &[&str]| {
        assert!(
            yarnscope()
                .current_dir(&desk)
                .arg("still")
                .args(arguments)
                .args(["--size", "960x540"])
                .status()
                .unwrap()
                .success()
        )
    };
    for name in ["a.png", "a.svg"] {
        still(&["capacity", "--beat", "12", "-o", name]);
    }
    let svg = yarnscope_film::artwork::Artwork::read(
        "a.svg",
        fs::read(desk.path().join("a.svg")).unwrap(),
    )
    .unwrap();
    let drawn =
        yarnscope_film::frame::Image::whole(&svg.into(), Default::default()).pixels([960, 540]);
    let png = image::open(desk.path().join("a.png")).unwrap().into_rgba8().into_raw();
    let unlike = drawn.iter().zip(&png).filter(|(one, other)| one.abs_diff(**other) > 96).count();
    assert!(unlike < png.len() / 500, "{unlike}");
}
