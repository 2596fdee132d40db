//! What goes to other people's tools: PDFs, slides, clips and chapter lists.

use std::{fs::File, io::Read};

use super::studio::{HEIGHT, Studio, WIDTH, distance, seconds, succeed, text};

fn words_in(studio: &Studio, pdf: &str, page: usize) -> String {
    let output = succeed(&mut studio.command("pdftotext", &format!("-f {page} -l {page} {pdf} -")));
    assert_eq!(text(&output.stderr), "");
    text(&output.stdout).split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_beats_still_is_the_picture_that_it_ends_on() {
    let studio = Studio::new();
    assert!(studio.still("--beat 1") == studio.still("--at 1"));
    assert!(studio.still("--beat 3") == studio.still("--at 1000"));
    assert!(studio.still("--beat 2") != studio.still("--beat 3"));
}

#[test]
fn a_pdf_has_each_beat_at_rest_on_a_page_with_its_words_as_text() {
    let studio = Studio::new();
    studio.record("talk.pdf", "--lang zh --size 1920x1080");
    let info = succeed(&mut studio.command("pdfinfo", "-enc UTF-8 talk.pdf"));
    assert_eq!(text(&info.stderr), "");
    let words = text(&info.stdout).split_whitespace().collect::<Vec<_>>().join(" ");
    for fact in ["Title: 小故事", "Pages: 3", "960 x 540 pts"] {
        assert!(words.contains(fact), "{words}");
    }
    let outline = succeed(&mut studio.command("pdftohtml", "-xml -i -stdout talk.pdf")).stdout;
    assert!(text(&outline).contains(r#"<item page="2">之后</item>"#), "{}", text(&outline));
    assert!(words_in(&studio, "talk.pdf", 2).contains("驱动程序跑起来了。"));
    assert!(!words_in(&studio, "talk.pdf", 2).contains("先问为什么"));

    succeed(&mut studio.command("pdftoppm", "-png -r 144 talk.pdf page"));
    let small = format!("-vf scale={WIDTH}:{HEIGHT}:flags=area -pix_fmt rgb24 -f rawvideo");
    let pages = [1, 2, 3].map(|page| studio.decode(&format!("page-{page}.png"), &small));
    studio.still("--lang zh --size 1920x1080 --beat 2");
    let [before, own, after] =
        pages.map(|page| distance(&page, &studio.decode("still.png", &small)));
    assert!(own < 3.0 && own < before.min(after), "{before} {own} {after}");

    studio.record("part.pdf", "--chapter 2");
    assert!(words_in(&studio, "part.pdf", 1).contains("The driver runs."));
    assert!(words_in(&studio, "part.pdf", 2).contains("a <b> & c --> d"));
}

#[test]
fn a_pdf_has_paths_and_links_and_a_missing_glyph_is_warned_of() {
    let studio = Studio::new();
    studio.write("links.ron", r#"Scene(version: 2, steps: [Card(title: "See https://example.org/a, not root.etl ฿ก"), Card(title: "Slides", qr: "https://example.org/slides")])"#);
    let output = succeed(
        &mut studio.command(super::studio::YARNSCOPE, "record links.ron --lang en -o a.pdf"),
    );
    assert!(text(&output.stderr).contains("the font lacks ก (U+0E01)"), "{}", text(&output.stderr));
    let listed =
        |program, arguments| text(&succeed(&mut studio.command(program, arguments)).stdout);
    let links = listed("pdfinfo", "-url a.pdf");
    let links =
        Vec::from_iter(links.lines().skip(1).map(|line| line.split_whitespace().last().unwrap()));
    assert_eq!(links, ["https://example.org/a", "https://example.org/slides"]);
    assert_eq!(listed("pdfimages", "-list a.pdf").lines().count(), 2, "it has only its heading");
}

#[test]
fn a_pdf_carries_all_of_the_notes_however_long() {
    let studio = Studio::new();
    let notes = format!("{}{} the end", "Some words. ".repeat(100), "x".repeat(300));
    studio.write(
        "long.ron",
        &format!(r#"Scene(version: 1, steps: [Card(title: "Hello"), Notes("{notes}")])"#),
    );
    succeed(
        &mut studio
            .command(super::studio::YARNSCOPE, "record long.ron --notes --size 320x180 -o a.pdf"),
    );
    let pages = [1, 2, 3].map(|page| words_in(&studio, "a.pdf", page));
    assert!(
        pages.iter().all(|page| page.contains("Hello")) && pages[2].ends_with("the end"),
        "{pages:?}"
    );
    assert_eq!(
        (pages.concat().matches("Some").count(), pages.concat().matches('x').count()),
        (100, 300)
    );
}

#[test]
fn a_pptx_has_a_slide_a_beat_with_its_notes_and_no_broken_link() {
    let studio = Studio::new();
    studio.record("talk.pptx", "");
    let mut zip = zip::ZipArchive::new(File::open(studio.path("talk.pptx")).unwrap()).unwrap();
    zip.extract(studio.path("parts")).unwrap();
    for index in 0..zip.len() {
        let (mut part, mut xml) = (zip.by_index(index).unwrap(), String::new());
        let path = studio.path("parts").join(part.enclosed_name().unwrap());
        if path.extension().is_some_and(|extension| extension == "png") {
            continue;
        }
        part.read_to_string(&mut xml).unwrap();
        let document = roxmltree::Document::parse(&xml).unwrap();
        for target in document.descendants().filter_map(|node| node.attribute("Target")) {
            assert!(path.parent().unwrap().join("..").join(target).is_file(), "{target}");
        }
    }
    let texts = |part: &str| {
        let xml = studio.read(&format!("parts/ppt/{part}.xml"));
        let document = roxmltree::Document::parse(&xml).unwrap();
        let runs = document.descendants().filter(|node| node.tag_name().name() == "t");
        runs.filter_map(|node| node.text()).collect::<Vec<_>>().join("|")
    };
    assert_eq!(studio.read("parts/ppt/presentation.xml").matches("<p:sldId ").count(), 3);
    for kind in ["presProps", "viewProps"] {
        assert!(
            studio
                .read("parts/ppt/_rels/presentation.xml.rels")
                .contains(&format!("relationships/{kind}\""))
        );
        assert!(
            studio
                .read("parts/[Content_Types].xml")
                .contains(&format!("presentationml.{kind}+xml"))
        );
    }
    assert_eq!(texts("slides/slide3"), "a <b> & c --> d");
    assert_eq!(texts("notesSlides/notesSlide2"), "Ask <why> & wait.|Then go on.");
    assert!(studio.frames("parts/ppt/media/image2.png")[0] == studio.still("--beat 2"));
}

#[test]
fn the_clips_of_the_beats_make_up_the_video() {
    let studio = Studio::new();
    studio.record("clips", "--clips --fps 5");
    let names = ["beat-001.mp4", "beat-002.mp4", "beat-003.mp4"];
    assert_eq!(studio.names_in("clips"), names);
    let joined = names.map(|name| studio.frames(&format!("clips/{name}"))).concat();
    let exact = studio.exact_frames("--fps 5");
    assert_eq!(joined.len(), exact.len());
    assert!(joined.iter().zip(&exact).all(|(frame, exact)| distance(frame, exact) < 6.0));

    studio.record("talk.gif", "--clips --fps 2 --chapter 2");
    assert_eq!(studio.names_in(""), ["clips", "exact", "talk-002.gif", "talk-003.gif"]);
}

#[test]
fn the_chapter_list_has_the_videos_times() {
    let studio = Studio::new();
    studio.record("talk.mp4", "--fps 2");
    studio.record("chapters.txt", "--fps 2");
    let second_s = seconds(&studio.probe("talk.mp4")["chapters"][1]["start_time"]) as u32;
    assert_eq!(
        studio.read("chapters.txt"),
        format!("00:00 Before; a=b #1\n00:{second_s:02} After\n")
    );
}
