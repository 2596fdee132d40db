//! A marker stands in every string of a story's files. `zz` must stay at home, and `yy` is on stage.

use std::{collections::BTreeSet, fs, io::Read, path::Path, process::Command};

use base64::{Engine, prelude::BASE64_STANDARD};
use flate2::read::GzDecoder;
use image::ImageFormat;
use regex::bytes::Regex;
use tempfile::TempDir;
use yarnscope_testkit::pictures::sample;

use super::{desk, publish};

const STORY: &str = r#"// zz_comment
Scene(version: 2, title: "yy_title", logo: "zz_folder/zz_logo.svg", runs: [
    Run(name: "spare", cluster: (nodes: [(memory_mb: 8192)]), queues: [(name: "zz_unused", capacity: 100)], steps: [Offstage]),
    Run(cluster: (nodes: [(count: 2, memory_mb: 8192)]), config: "zz_queues.xml", steps: [
        Submit(app: "yy_app", user: "yy_user", queue: "yy_queue", am: (memory_mb: 1024)), /* zz_remark */
        Wait(ms: 3000), Say("yy_caption"), Notes("nn_note"), Voice("nn_voice"),
        Card(image: "zz_folder/zz_shot.png"), Card(image: (en: "zz_photo.jpg", zh: "zz_folder/zz_shot.png")),
        Card(kicker: "yy_kicker", code: (file: "zz_part.py", first_line: 2, last_line: 3)),
        Card(code: (before_file: "zz_before.txt", file: "zz_folder/yy_after.txt")),
    ]),
    Include("zz_folder/zz_more.ron"),
])"#;

fn png_with_text() -> Vec<u8> {
    let (pixels, mut bytes) =
        (image::load_from_memory(&sample(ImageFormat::Png)).unwrap(), Vec::new());
    let mut encoder = png::Encoder::new(&mut bytes, pixels.width(), pixels.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.add_text_chunk("Author".into(), "zz_author".into()).unwrap();
    encoder.write_header().unwrap().write_image_data(pixels.as_bytes()).unwrap();
    [&bytes[..], b"zz_tail"].concat()
}

fn planted() -> TempDir {
    let desk = desk();
    let write = |name: &str, bytes: &[u8]| fs::write(desk.path().join(name), bytes).unwrap();
    fs::create_dir(desk.path().join("zz_folder")).unwrap();
    write("zz_story.ron", STORY.as_bytes());
    write(
        "zz_folder/zz_more.ron",
        br#"Scene(version: 2, title: "zz_inner", steps: [Card(title: "yy_more")])"#,
    );
    let settings = [
        ("queues", "yy_queue"),
        ("yy_queue.capacity", "100"),
        ("yy_queue.acl_submit_applications", "zz_acl"),
        ("zz_key", "zz_value"),
    ];
    let property = |(key, value)| {
        format!(
            "<property><name>yarn.scheduler.capacity.root.{key}</name><value>{value}</value><description>zz_why</description></property>"
        )
    };
    write(
        "zz_queues.xml",
        format!(
            "<configuration><!-- zz_xml -->{}</configuration>",
            settings.map(property).concat()
        )
        .as_bytes(),
    );
    write("zz_folder/zz_shot.png", &png_with_text());
    let jpeg = sample(ImageFormat::Jpeg);
    write("zz_photo.jpg", &[&jpeg[..2], b"\xff\xfe\x00\x0azz_place", &jpeg[2..]].concat());
    let inner = BASE64_STANDARD.encode(png_with_text());
    write("zz_folder/zz_logo.svg", format!(r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 20" data-path="zz_path">
        <!-- zz_svg --><title>zz_name</title><metadata>zz_meta</metadata><text display="none">zz_hidden</text>
        <linearGradient id="zz_paint"><stop stop-color="red"/><stop offset="1" stop-color="blue"/></linearGradient>
        <clipPath id="zz_clip"><rect id="zz_edge" width="30" height="20"/></clipPath>
        <g id="zz_layer" class="zz_class" clip-path="url(#zz_clip)"><rect width="40" height="9" fill="url(#zz_paint)"/>
        <text y="18" font-size="8" font-family="zz_font">ACME</text></g>
        <image x="30" width="10" height="5" href="data:image/png;base64,{inner}"/></svg>"##).as_bytes());
    write("zz_part.py", b"zz_above = 1\n  yy_shown = 2\n  print(3)\nzz_below = 4\n");
    let lines = |middle: &str| format!("{0}a\nb\n{middle}\nc\nd\n{0}", "zz_folded\n".repeat(8));
    write("zz_before.txt", lines("yy_old").as_bytes());
    write("zz_folder/yy_after.txt", lines("yy_new\nand more").as_bytes());
    desk
}

/// `bytes`, and all that can be unpacked from them.
fn unpacked(bytes: &[u8]) -> Vec<u8> {
    let mut inner = Vec::new();
    if GzDecoder::new(bytes).read_to_end(&mut inner).is_ok() {
        return unpacked(&inner);
    }
    let encoded = Regex::new("[A-Za-z0-9+/]{40,}=*").unwrap();
    let parts =
        encoded.find_iter(bytes).filter_map(|it| BASE64_STANDARD.decode(it.as_bytes()).ok());
    parts.flat_map(|part| unpacked(&part)).chain(bytes.iter().copied()).collect()
}

fn markers_in(path: &Path) -> BTreeSet<String> {
    if path.is_dir() {
        return path
            .read_dir()
            .unwrap()
            .flat_map(|entry| markers_in(&entry.unwrap().path()))
            .collect();
    }
    let (marker, all) =
        (Regex::new("(zz|yy|nn)_[a-z]{3,}").unwrap(), unpacked(&fs::read(path).unwrap()));
    marker.find_iter(&all).map(|it| String::from_utf8_lossy(it.as_bytes()).into()).collect()
}

#[test]
fn a_page_holds_only_what_it_plays_and_notes_only_when_asked() {
    let desk = planted();
    let on_stage = "yy_after yy_app yy_caption yy_kicker yy_more yy_new yy_old yy_queue yy_shown yy_title yy_user";
    for (output, notes) in [("page.html", ""), ("site", "nn_note nn_voice "), ("site", "")] {
        let mut command = publish(&desk, &["zz_story.ron", "-o", output]);
        let done = command.args((!notes.is_empty()).then_some("--notes")).output().unwrap();
        assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
        assert_eq!(
            Vec::from_iter(markers_in(&desk.path().join(output))).join(" "),
            format!("{notes}{on_stage}")
        );
    }
}

#[test]
fn an_articles_figure_holds_only_its_own_run_and_the_article_no_comment() {
    let desk = planted();
    let text = "---\ntitle: yy_title\ndraft: zz_draft\n---\n<!-- zz_note -->\n\n![](zz_photo.jpg)\n\n```figure\nscene: zz_story.ron\nrun: 2\nshot: Cluster\n```";
    fs::write(desk.path().join("zz_post.md"), text).unwrap();
    assert!(publish(&desk, &["zz_post.md", "-o", "site"]).output().unwrap().status.success());
    assert_eq!(
        Vec::from_iter(markers_in(&desk.path().join("site"))).join(" "),
        "yy_app yy_queue yy_title yy_user"
    );
}

#[test]
fn what_a_page_holds_looks_as_the_story_does() {
    let desk = planted();
    assert!(publish(&desk, &["zz_story.ron", "-o", "site"]).output().unwrap().status.success());
    let page = fs::read_to_string(desk.path().join("site/index.html")).unwrap();
    let manifest =
        page.split_once(r#"id="manifest">"#).unwrap().1.split_once("</script>").unwrap().0;
    let manifest: serde_json::Value = serde_json::from_str(manifest).unwrap();
    let url = manifest["assets"][manifest["stories"][0]["asset"].as_str().unwrap()]["url"]
        .as_str()
        .unwrap();
    let packed = GzDecoder::new(fs::File::open(desk.path().join("site").join(url)).unwrap());
    let package: serde_json::Value = serde_json::from_reader(packed).unwrap();
    let hold = |name: &str, bytes: &[u8]| {
        let path = desk.path().join("held").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    };
    hold("story.ron", package["scene"].as_str().unwrap().as_bytes());
    package["texts"]
        .as_object()
        .unwrap()
        .iter()
        .for_each(|(name, text)| hold(name, text.as_str().unwrap().as_bytes()));
    for image in package["images"].as_array().unwrap() {
        let data = image["url"].as_str().unwrap().split_once(',').unwrap().1;
        hold(image["name"].as_str().unwrap(), &BASE64_STANDARD.decode(data).unwrap());
    }
    let [own, held] =
        [("zz_story.ron", "own"), ("held/story.ron", "copy")].map(|(story, folder)| {
            let mut command = Command::new(env!("CARGO_BIN_EXE_yarnscope"));
            command
                .current_dir(&desk)
                .args(["record", story, "-o", folder, "--fps", "1", "--size", "640x360"]);
            assert!(command.output().unwrap().status.success());
            let frames = BTreeSet::from_iter(
                desk.path().join(folder).read_dir().unwrap().map(|it| it.unwrap().path()),
            );
            Vec::from_iter(frames.iter().map(|path| image::open(path).unwrap().into_bytes()))
        });
    assert_eq!(own.len(), held.len());
    for (second, (own, held)) in own.iter().zip(&held).enumerate() {
        let furthest = own.iter().zip(held).map(|(own, held)| own.abs_diff(*held)).max();
        assert!(furthest < Some(24), "at {second} s a pixel is off by {furthest:?}");
    }
}
