//! Narrated videos, with stand-ins for Kokoro, Piper and the model hub.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    net::TcpListener,
    process::{Command, Output},
    sync::mpsc,
    thread,
};

use super::studio::{Studio, YARNSCOPE, assert_refused, seconds, subtitles, succeed, text};

const SCENE: &str = r#"Scene(version: 1, cluster: (nodes: [(count: 3, memory_mb: 4096)]),
    queues: [(name: "default", capacity: 100)], steps: [
    Chapter("One"), Card(title: "YARN-11396"),
    Chapter("Two"), Say("There is 12288 MB. Run $(touch owned) now."),
    Say("Written."), Voice("Heard."),
])"#;
/// Logs its sentence, and hums for five seconds with some silence before and after.
const HUM: &str =
    "cat >>said; exec ffmpeg -v error -f lavfi -i sine=d=5 -af adelay=700,apad=pad_dur=1 -f wav -";

fn studio() -> Studio {
    let studio = Studio::new();
    studio.write("scene.ron", SCENE);
    studio.write_program("hum", HUM);
    studio
}

fn record(studio: &Studio, options: &str) -> Command {
    let lang = if options.contains("--lang") { "" } else { "--lang en" };
    let mut command = studio
        .command(YARNSCOPE, &format!("record scene.ron --size 320x180 --fps 4 {lang} {options}"));
    command.env("XDG_CACHE_HOME", studio.path("cache"));
    command
}

/// When sound starts and stops, to a twentieth of a second.
fn edges_s(studio: &Studio, name: &str) -> Vec<f64> {
    let samples = studio.decode(name, "-vn -ac 1 -ar 8000 -f s8");
    let is_loud: Vec<bool> =
        samples.chunks(400).map(|part| part.iter().any(|sample| *sample as i8 > 8)).collect();
    (1..is_loud.len())
        .filter(|at| is_loud[*at] != is_loud[at - 1])
        .map(|at| at as f64 / 20.0)
        .collect()
}

fn loudness_lufs(studio: &Studio, name: &str) -> f64 {
    let log = text(
        &succeed(&mut studio.command("ffmpeg", &format!("-i {name} -vn -af ebur128 -f null -")))
            .stderr,
    );
    log.rsplit_once(" I:").unwrap().1.split_whitespace().next().unwrap().parse().unwrap()
}

#[track_caller]
fn assert_near(found: f64, expected: f64, within: f64) {
    assert!((found - expected).abs() <= within, "{found} for {expected}");
}

#[track_caller]
fn assert_nothing_written(studio: &Studio, output: &Output, causes: &[&str]) {
    causes.iter().for_each(|cause| assert_refused(output, cause));
    let names = studio.names_in("");
    assert!(!names.iter().any(|name| name.starts_with("a.") || name.starts_with('.')), "{names:?}");
}

#[test]
fn the_voice_sets_the_timing_of_the_picture_subtitles_and_chapters() {
    let studio = studio();
    succeed(&mut record(&studio, "--speak ./hum -o a.mp4"));
    let said = "yarn one one three nine six.\nThere is twelve gigabytes.\nRun, touch owned, now.\nHeard.\n";
    assert_eq!(studio.read("said"), said);
    assert!(!studio.path("owned").exists());

    let (edges_s, entries) = (edges_s(&studio, "a.mp4"), subtitles(&studio, "a.srt"));
    let texts: Vec<_> = entries.iter().map(|(_, text)| text.as_str()).collect();
    assert_eq!(texts, ["YARN-11396", "There is 12288 MB. Run $(touch owned) now.", "Heard."]);
    assert_eq!(edges_s.len(), 8, "{edges_s:?}");
    for ((span_s, _), [first, last]) in entries.iter().zip([[0, 1], [2, 5], [6, 7]]) {
        assert_near(span_s.start, edges_s[first], 0.35);
        assert_near(span_s.end, edges_s[last] + 0.6, 0.35);
    }
    let probe = studio.probe("a.mp4");
    assert_near(seconds(&probe["chapters"][1]["start_time"]), edges_s[2] - 0.2, 0.35);
    assert_near(seconds(&probe["format"]["duration"]), 22.9, 0.3);
    succeed(&mut record(&studio, "--speak ./hum -o chapters.txt"));
    assert_eq!(studio.read("chapters.txt"), "00:00 One\n00:06 Two\n");
}

#[test]
fn only_the_sentences_that_are_needed_and_have_changed_are_spoken() {
    let studio = studio();
    let mut said_count = 0;
    let mut newly_said = |options: &str| {
        succeed(&mut record(&studio, &format!("--speak ./hum -o a.webm {options}")));
        let said: Vec<String> =
            studio.read("said").lines().skip(said_count).map(String::from).collect();
        said_count += said.len();
        said
    };
    assert_eq!(newly_said("--chapter 1").len(), 1);
    assert_eq!(newly_said("--from 8 --to 9").len(), 3);
    assert!(newly_said("--chapter 2 --to 1").is_empty());
    studio.write("scene.ron", &SCENE.replace("12288", "4096"));
    assert_eq!(newly_said("--chapter 2 --to 1"), ["There is four gigabytes."]);
}

#[test]
fn a_real_synthesiser_is_levelled_for_the_web_in_both_languages() {
    let studio = studio();
    studio.write(
        "scene.ron",
        &SCENE.replace(r#"Voice("Heard.")"#, r#"Voice(en: "Heard.", zh: "队列占 10%。")"#),
    );
    for (lang, voice) in [("en", "-a 20"), ("zh", "-a 150 -v cmn-latn-pinyin")] {
        let mut command = record(&studio, &format!("-o a.mp4 --lang {lang} --speak"));
        succeed(command.arg(format!("espeak-ng --stdout {voice}")));
        assert_near(loudness_lufs(&studio, "a.mp4"), -16.0, 1.5);
    }
    assert!(studio.read("a.srt").contains("队列占 10%。"));
}

#[test]
fn a_failing_synthesiser_names_its_beat() {
    let studio = studio();
    for (script, cause) in [
        ("echo out of breath >&2; exit 3", "out of breath"),
        ("exit 0", "it wrote nothing"),
        ("echo words", "cannot read sound"),
        ("exec ffmpeg -v error -f lavfi -i sine=d=700:r=1000 -f wav -", "limit of 600 s"),
    ] {
        studio.write_program("tired", &format!("grep -q yarn && exec ./hum; {script}"));
        let output = record(&studio, "--speak ./tired -o a.mp4").output().unwrap();
        assert_nothing_written(&studio, &output, &["beat 2 (“There is 12288 MB.", cause]);
    }
    let output = record(&studio, "--speak ./absent -o a.mp4").output().unwrap();
    assert_nothing_written(&studio, &output, &["beat 1", "cannot speak with ./absent"]);
}

#[test]
fn takes_are_numbered_by_the_script_and_levelled_one_by_one() {
    let studio = studio();
    let script =
        text(&succeed(&mut studio.command(YARNSCOPE, "script scene.ron --lang en")).stdout);
    assert!(
        script.starts_with("# One\n\n001  YARN-11396\n") && script.ends_with("003  Heard.\n\n"),
        "{script}"
    );
    fs::create_dir(studio.path("takes")).unwrap();
    let take = |name: &str, length_s: u32, volume: f32| {
        let options =
            format!("-v error -y -f lavfi -i sine=d={length_s} -af volume={volume} takes/{name}");
        succeed(&mut studio.command("ffmpeg", &options));
    };
    let refused = |causes: &[&str]| {
        assert_nothing_written(
            &studio,
            &record(&studio, "--takes takes -o a.mp4").output().unwrap(),
            causes,
        );
    };
    take("001.wav", 2, 0.1);
    take("beat-3.flac", 4, 4.0);
    refused(&["beat 2", "has no take 002"]);
    studio.write("takes/002.mp3", "not a sound");
    refused(&["beat 2", "cannot read sound from takes/002.mp3"]);
    take("002.mp3", 3, 1.0);
    for (name, cause) in [("takes/2.wav", "beat 2 has two takes"), ("takes/4.wav", "from 1 to 3")] {
        studio.write(name, "");
        refused(&[cause]);
        fs::remove_file(studio.path(name)).unwrap();
    }

    succeed(&mut record(&studio, "--takes takes --clips -o a.mp4"));
    for (name, take_s) in [("a-001.mp4", 2.0), ("a-002.mp4", 3.0), ("a-003.mp4", 4.0)] {
        assert_near(seconds(&studio.probe(name)["format"]["duration"]), take_s + 0.7, 0.3);
        assert_near(loudness_lufs(&studio, name), -16.0, 1.5);
    }
}

/// Serves every voice but `xx_XX`'s, and cuts a `low` one short. Gives its address, and the paths asked for.
fn model_hub() -> (String, mpsc::Receiver<String>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (address, (sender, paths)) =
        (format!("http://{}", listener.local_addr().unwrap()), mpsc::channel());
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let head: Vec<_> = BufReader::new(&stream)
                .lines()
                .map_while(Result::ok)
                .take_while(|line| !line.is_empty())
                .collect();
            let path = head[0].split(' ').nth(1).unwrap();
            let status = if path.contains("xx_XX") { 404 } else { 200 };
            let body = if path.ends_with("MODEL_CARD") { "* License: CC0" } else { "{}" };
            let length = body.len() + usize::from(path.ends_with("low.onnx"));
            sender.send(path.to_owned()).ok();
            write!(
                stream,
                "HTTP/1.1 {status} -\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n{body}"
            )
            .ok();
        }
    });
    (address, paths)
}

#[test]
fn a_piper_voice_is_fetched_once_and_whole_or_comes_from_a_file() {
    let (studio, (address, paths)) = (studio(), model_hub());
    let piper =
        r#"echo "$2" >>models; exec ffmpeg -v error -f lavfi -i sine=d=$(wc -l <models) -f wav -"#;
    studio.write_program("piper", piper);
    let run = |options: &str| {
        let mut command = record(&studio, &format!("-o a.mp4 {options}"));
        command.env("HF_ENDPOINT", &address).env("NO_PROXY", "127.0.0.1");
        command.env("PATH", studio.first_on_the_path()).output().unwrap()
    };
    assert_nothing_written(
        &studio,
        &run("--voice xx_XX-nobody-high"),
        &["cannot fetch the voice", "404"],
    );
    assert_nothing_written(&studio, &run("--voice en_US-cut-low"), &["cannot fetch the voice"]);
    assert!(studio.names_in("cache/yarnscope/voices").is_empty());
    studio.write("own.onnx", "");
    assert_nothing_written(&studio, &run("--voice own.onnx"), &["own.onnx.json"]);

    assert!(text(&run("--voice en_US-ljspeech-medium").stderr).contains("CC0"));
    let wanted =
        "/rhasspy/piper-voices/resolve/main/en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx";
    assert_eq!(paths.try_iter().last().unwrap(), wanted);
    let lengths_s: Vec<_> =
        edges_s(&studio, "a.mp4").chunks(2).map(|edges| (edges[1] - edges[0]).round()).collect();
    assert_eq!(lengths_s, [1.0, 2.0, 3.0, 4.0]);
    assert!(run("--voice en_US-ljspeech-medium --to 1").status.success());
    assert_eq!((paths.try_iter().count(), studio.read("models").lines().count()), (0, 4));

    studio.write("own.onnx.json", "{}");
    assert!(run("--voice own.onnx --to 1").status.success());
    assert!(studio.read("models").ends_with("own.onnx\n"));
}

#[test]
fn the_default_voice_is_kokoros_and_a_clause_is_subtitled_as_its_first_word_is_said() {
    let (studio, (address, paths)) = (studio(), model_hub());
    let [first, second] = ["A", "B"].map(|letter| letter.repeat(50).to_lowercase());
    studio.write(
        "scene.ron",
        &format!(r#"Scene(version: 2, steps: [Card(title: "T"), Voice("{first}, {second}.")])"#),
    );
    // Whatever their letters suggest, its two words start at 0 s and at 4 s.
    let python = r#"while read -r line; do
    ffmpeg -nostdin -v error -f lavfi -i sine=d=5 -f wav -y "$(echo "$line" | sed 's/.*"path":"\([^"]*\)".*/\1/')"
    echo [0, 4]
done"#;
    studio.write_program("kokoro-python", python);
    for (lang, voice) in [("en", "af_heart"), ("zh", "zm_yunxi")] {
        let mut command = record(&studio, &format!("-o a.mp4 --voice --lang {lang}"));
        command.env("HF_ENDPOINT", &address).env("NO_PROXY", "127.0.0.1");
        let output = succeed(command.env("PATH", studio.first_on_the_path()));
        assert!(text(&output.stderr).contains("Apache-2.0"));
        let wanted =
            format!("/onnx-community/Kokoro-82M-v1.0-ONNX/resolve/main/voices/{voice}.bin");
        assert!(Vec::from_iter(paths.try_iter()).contains(&wanted));
        let entries = subtitles(&studio, "a.srt");
        assert_near(entries[1].0.start - entries[0].0.start, 4.0, 0.3);
    }
}
