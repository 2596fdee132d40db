use super::*;
use crate::svg::Definitions;

const FIGURE: &str = "```figure\nscene: overshoot\nshot: Cluster\nknobs: user-limit-factor\n```\n";

fn read(text: &str) -> Result<Article> {
    crate::bundled_fonts::FONTS.iter().for_each(|(face, bytes)| face.hand_in(bytes));
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("post.md"), text).unwrap();
    Article::read(&folder.path().join("post.md"), None, &|name| yarnscope_testkit::open(name))
}

fn html(text: &str) -> String {
    read(text).unwrap().to_html(&mut Definitions::default()).unwrap()
}

#[test]
fn values_knobs_and_claims_stand_in_the_prose_and_code_is_left_alone() {
    let prose = "{alice.used:GB} at {knob user-limit-factor}: {if alice.used > alice.limit}*over*{else}within{end}. `{x}` \\{y}";
    let html = html(&format!("# Title\n{FIGURE}{prose}"));
    for part in [
        r#"data-value="0">4 GB</b>"#,
        r#"data-knob="0">1</b>"#,
        r#""true"><em>over</em>"#,
        r#""false" hidden>within"#,
        "<code>{x}</code> {y}",
    ] {
        assert!(html.contains(part), "{part}");
    }
    assert!(!html.contains("<p><figure") && !html.contains("</figure></p>"));
}

#[test]
fn a_file_as_people_save_it_gives_the_same_page() {
    let text = format!("---\ntitle: \"Ours\"\n---\n\nSome\nwords.\n\n{FIGURE}\n{{alice.limit}}\n");
    assert_eq!(html(&format!("\u{FEFF}{}", text.replace('\n', "\r\n"))), html(&text));
    let article = read(&text).unwrap();
    assert_eq!((&*article.title, &*article.description), ("Ours", "Some words."));
}

#[test]
fn an_authors_html_stays_text_and_their_comments_stay_at_home() {
    let html =
        html("# <b>T\n\n<script>alert(1)</script>\n\n<!-- zz\nzz -->\n\nA <img src=x> <!-- zz -->");
    assert!(
        !["<script", "<img", "<b>", "zz"].iter().any(|it| html.contains(it))
            && html.contains("&lt;script&gt;"),
        "{html}"
    );
}

#[test]
fn a_mistake_is_an_error_at_its_line() {
    let mistakes = [
        (FIGURE.replace("Cluster", "Clustre"), 4, "Clustre"),
        (FIGURE.replace("shot", "shoot"), 4, "shoot"),
        (FIGURE.replace("overshoot", "nowhere"), 3, "nowhere"),
        (FIGURE.replace("factor", "facto"), 5, "user-limit-facto"),
        (FIGURE.replace("knobs: user-limit-factor", "expect: alice.used = 1"), 5, "alice.used = 1"),
        (
            FIGURE.replace(
                "knobs: user-limit-factor",
                "ask: ?\nchoice: a | 1 = 1\nchoice: b | 2 = 2",
            ),
            5,
            "",
        ),
        (format!("{FIGURE}{{alice.limt}}"), 7, "limt"),
        (format!("{FIGURE}{{if alice.used > 0}} a\n\nb {{end}}"), 7, "`end`"),
        ("[a](javascript:alert(1))".into(), 2, "link"),
        ("![a](https://example.org/a.png)".into(), 2, "other host"),
    ];
    for (text, line, cause) in mistakes {
        let problem = read(&format!("# Title\n{text}")).err().unwrap();
        let (source, place) = problem.place.as_ref().unwrap();
        assert!(
            source.name.ends_with("post.md")
                && source.position(place.start).0 == line
                && problem.message.contains(cause),
            "{problem}"
        );
    }
}

#[test]
fn the_first_picture_of_a_question_keeps_its_answer_back() {
    let asked = FIGURE.replace("knobs: user-limit-factor", "ask: How many?\nchoice: One | spark-1.containers = 1\nchoice: Two | spark-1.containers = 2");
    let has_containers = |figure: &str| {
        let frame = read(&format!("# T\n{figure}")).unwrap().figures[0]
            .viewer(Language::En)
            .unwrap()
            .frame();
        frame.targets.iter().any(|it| matches!(it.1, yarnscope_core::trace::Subject::Container(_)))
    };
    assert!(has_containers(FIGURE) && !has_containers(&asked));
}

#[test]
fn a_span_is_found_by_its_title_in_either_language() {
    let beats = |span: &str| {
        read(&format!("# T\n```figure\nscene: capacity\nspan: {span}\n```")).unwrap().figures[0]
            .setup
            .beats
    };
    assert!(beats("The rounding") == beats("向上取整") && beats("The rounding") == Some([3, 5]));
}
