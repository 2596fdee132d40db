//! A recording costs nobody a file.

use std::fs;

use super::studio::*;

#[test]
fn a_hand_made_or_edited_file_is_kept_and_ones_own_last_recording_is_not() {
    let outputs = [
        ("a.pptx", "a.pptx"),
        ("a.pdf", "a.pdf"),
        ("a.txt", "a.txt"),
        ("a.mp4", "a.srt"),
        ("a.gif", "a.gif"),
    ];
    for (output, name) in outputs {
        let studio = Studio::new();
        let record =
            |to_s: u32| text(&studio.record(output, &format!("--fps 2 --to {to_s}")).stderr);
        studio.write(name, "by hand");
        assert!(record(2).contains(&format!("kept as {name}.bak")), "{name}");
        assert!(!record(9).contains("kept"), "{name}");
        let edited = [fs::read(studio.path(name)).unwrap(), b"edited".into()].concat();
        fs::write(studio.path(name), &edited).unwrap();
        record(2);
        assert_eq!(studio.read(&format!("{name}.bak")), "by hand");
        assert_eq!(fs::read(studio.path(&format!("{name}.2.bak"))).unwrap(), edited);
        assert_eq!(studio.names_in(".").iter().filter(|it| it.ends_with(".bak")).count(), 2);
    }
}

#[test]
fn a_retouched_frame_is_kept_even_where_the_new_recording_is_shorter() {
    let studio = Studio::new();
    studio.record("frames", "--fps 1 --to 3");
    let last = studio.path("frames/frame-000002.png");
    fs::write(&last, [fs::read(&last).unwrap(), b"edited".into()].concat()).unwrap();
    studio.record("frames", "--fps 1 --to 1");
    assert_eq!(studio.names_in("frames"), ["frame-000000.png", "frame-000002.png.bak"]);
}

#[test]
fn an_input_is_never_written_over_even_if_yarnscope_made_it() {
    let studio = Studio::new();
    studio.still("");
    studio.record("sound.mp4", "--to 1");
    studio.write("code.txt", "print(1)");
    studio.write("a.ron", r#"Scene(version: 2, steps: [Chapter("A"), Card(image: "still.png"), Card(code: (file: "code.txt"))])"#);
    let before =
        ["still.png", "code.txt", "sound.mp4"].map(|name| fs::read(studio.path(name)).unwrap());
    for line in [
        "still a.ron -o ./still.png",
        "record a.ron -o code.txt",
        "record a.ron --audio sound.mp4 -o sound.mp4",
    ] {
        assert_refused(&studio.command(YARNSCOPE, line).output().unwrap(), "being read");
    }
    assert_eq!(
        ["still.png", "code.txt", "sound.mp4"].map(|name| fs::read(studio.path(name)).unwrap()),
        before
    );
}
