//! MP4, WebM and GIF, with their chapters, subtitles and sound.

use std::fs;

use super::studio::{Studio, distance, seconds, subtitles, succeed, text};

/// Each decoded frame is near its exact one, and no other picture of the story is nearer.
#[track_caller]
fn assert_shows(decoded: &[Vec<u8>], exact: &[Vec<u8>]) {
    assert_eq!(decoded.len(), exact.len());
    for (n, frame) in decoded.iter().enumerate() {
        let own = distance(frame, &exact[n]);
        assert!(own < 6.0, "frame {n} is off by {own}");
        for neighbour in &exact[n.saturating_sub(1)..exact.len().min(n + 2)] {
            assert!(own <= distance(frame, neighbour) + 0.1, "frame {n} is out of step");
        }
        let background = distance(&frame[..3], &exact[n][..3]);
        assert!(background < 2.5, "the background of frame {n} is off by {background}");
    }
}

#[test]
fn an_mp4_is_ready_to_upload() {
    let studio = Studio::new();
    let output = studio.record("talk.mp4", "");
    assert_eq!(text(&output.stdout), "Wrote talk.mp4\nWrote talk.srt\n");
    assert!(!text(&output.stderr).contains("frames"), "the progress bar is in a pipe");
    assert_eq!(studio.names_in(""), ["talk.mp4", "talk.srt"]);

    let probe = studio.probe("talk.mp4");
    let video = &probe["streams"][0];
    for (field, value) in [
        ("codec_name", "h264"),
        ("pix_fmt", "yuv420p"),
        ("color_range", "tv"),
        ("color_space", "bt709"),
        ("color_primaries", "bt709"),
        ("color_transfer", "bt709"),
        ("avg_frame_rate", "30/1"),
    ] {
        assert_eq!(video[field], value);
    }
    let bytes = fs::read(studio.path("talk.mp4")).unwrap();
    let place = |atom: &[u8]| bytes.windows(4).position(|window| window == atom).unwrap();
    assert!(place(b"moov") < place(b"mdat"), "it cannot start before it has loaded");

    let exact = studio.exact_frames("");
    assert_shows(&studio.frames("talk.mp4"), &exact);
    assert!((seconds(&probe["format"]["duration"]) - exact.len() as f64 / 30.0).abs() < 0.002);
}

#[test]
fn the_default_size_is_full_hd() {
    let studio = Studio::new();
    succeed(&mut studio.command(super::studio::YARNSCOPE, "record overshoot --to 0.1 -o a.mp4"));
    let video = &studio.probe("a.mp4")["streams"][0];
    assert_eq!([&video["width"], &video["height"]], [1920, 1080]);
    assert_eq!(video["nb_frames"], "3");
}

#[test]
fn two_runs_give_the_same_frames() {
    let studio = Studio::new();
    let [first, second] = ["first.mp4", "second.mp4"].map(|name| {
        studio.record(name, "--fps 10");
        studio.frames(name)
    });
    assert!(first == second);
}

#[test]
fn webm_and_gif_show_every_frame() {
    let studio = Studio::new();
    let exact = studio.exact_frames("--fps 10 --theme light");
    for (name, codec) in [("talk.webm", "vp9"), ("talk.gif", "gif")] {
        studio.record(name, "--fps 10 --theme light");
        let probe = studio.probe(name);
        assert_eq!(probe["streams"][0]["codec_name"], codec);
        assert!((seconds(&probe["format"]["duration"]) - exact.len() as f64 / 10.0).abs() < 0.02);
        assert_shows(&studio.frames(name), &exact);
    }
    assert_eq!(studio.names_in(""), ["exact", "talk.gif", "talk.vtt", "talk.webm"]);
    assert!(fs::metadata(studio.path("talk.gif")).unwrap().len() < 100_000);
}

#[test]
fn chapters_and_subtitles_follow_the_story() {
    let studio = Studio::new();
    studio.record("talk.mp4", "--fps 10");
    let probe = studio.probe("talk.mp4");
    let duration_s = seconds(&probe["format"]["duration"]);
    let chapters = probe["chapters"].as_array().unwrap();
    let titles: Vec<_> = chapters.iter().map(|chapter| &chapter["tags"]["title"]).collect();
    assert_eq!(titles, ["Before; a=b #1", "After"]);
    assert_eq!(probe["format"]["tags"]["title"], "A short story");
    let second_s = seconds(&chapters[1]["start_time"]);
    assert_eq!(studio.exact_frames("--fps 10 --chapter 1").len() as f64 / 10.0, second_s);
    assert_eq!(seconds(&chapters[1]["end_time"]), duration_s);

    let whole = subtitles(&studio, "talk.srt");
    let (first, last) = (&whole[0], &whole[whole.len() - 1]);
    assert_eq!(*first, (0.0..second_s, "An empty cluster.".into()));
    assert_eq!((last.0.end, last.1.as_str()), (duration_s, "a <b> & c --> d"));
    assert!(whole.windows(2).all(|pair| pair[0].0.end <= pair[1].0.start));

    studio.record("part.mp4", "--fps 10 --from 1 --subtitles vtt --no-captions");
    let part = subtitles(&studio, "part.vtt");
    assert!(studio.read("part.vtt").contains("a &lt;b&gt; &amp; c --&gt; d"));
    assert_eq!(part.len(), whole.len());
    for ((moved_s, _), (span_s, _)) in part.iter().zip(&whole) {
        assert!((moved_s.start - (span_s.start - 1.0).max(0.0)).abs() < 0.002);
        assert!((moved_s.end - (span_s.end - 1.0)).abs() < 0.002);
    }
    let moved_s = seconds(&studio.probe("part.mp4")["chapters"][1]["start_time"]);
    assert!((moved_s - (second_s - 1.0)).abs() < 0.002);
}

#[test]
fn chinese_and_odd_paths_work() {
    let studio = Studio::new();
    fs::create_dir(studio.path("我的 视频 100%d")).unwrap();
    for stem in ["-talk", "我的 视频 100%d/第 1 讲 'a';b"] {
        studio.record(&format!("{stem}.MP4"), "--fps 2 --lang zh");
        assert_eq!(studio.probe(&format!("{stem}.MP4"))["chapters"][0]["tags"]["title"], "之前");
        assert!(studio.read(&format!("{stem}.srt")).contains("集群是空的。"));
    }
}

#[test]
fn a_voice_over_is_padded_or_cut_to_the_story() {
    let studio = Studio::new();
    succeed(&mut studio.command("ffmpeg", "-v error -f lavfi -i sine=d=1.5 ./-旁白.wav"));
    let loudness = |name: &str| -> Vec<bool> {
        let samples = studio.decode(name, "-vn -ac 1 -ar 8000 -f s8");
        let is_loud = |half_second: &[u8]| (half_second[1000..3000].iter()).any(|s| (*s as i8) > 8);
        samples.chunks_exact(3900).map(is_loud).collect()
    };
    for name in ["padded.mp4", "padded.webm"] {
        studio.record(name, "--fps 4 --to 3 --audio -旁白.wav");
        assert_eq!(loudness(name), [true, true, true, false, false, false]);
        assert_eq!(studio.frames(name).len(), 12);
    }
    let output = studio.record("cut.mp4", "--fps 4 --to 1 --audio -旁白.wav");
    assert!(text(&output.stderr).contains("lasts 1.5 s, and is cut at 1.0 s"));
    assert_eq!(loudness("cut.mp4"), [true, true]);
}

#[test]
fn a_voice_over_may_be_joined_from_two_files_or_written_to_a_pipe() {
    let studio = Studio::new();
    let tone = |format: &str| {
        let options = format!("-v error -f lavfi -i sine=d=1 -f {format} -");
        succeed(&mut studio.command("ffmpeg", &options)).stdout
    };
    fs::write(studio.path("joined.mp3"), tone("mp3").repeat(2)).unwrap();
    fs::write(studio.path("piped.wav"), tone("wav")).unwrap();
    for (name, length_s) in [("joined.mp3", 2.0), ("piped.wav", 1.0)] {
        studio.record("a.mp4", &format!("--fps 2 --to 3 --audio {name}"));
        let samples = studio.decode("a.mp4", "-vn -ac 1 -ar 8000 -f s8");
        let heard_s = samples.iter().rposition(|sample| *sample as i8 > 8).unwrap() as f64 / 8000.0;
        assert!((heard_s - length_s).abs() < 0.2, "{name} ends at {heard_s} s");
    }
}
