//! Every failure names its cause, keeps an earlier file and leaves nothing new.

use super::studio::{Studio, assert_refused, succeed};

const EARLIER: &str = "an earlier recording";

fn studio_with(earlier: &str) -> Studio {
    let studio = Studio::new();
    studio.write(earlier, EARLIER);
    studio
}

#[track_caller]
fn assert_untouched(studio: &Studio, earlier: &str) {
    assert_eq!(studio.names_in(""), [earlier]);
    assert_eq!(studio.read(earlier), EARLIER);
}

#[test]
fn requests_that_make_no_sense_are_refused() {
    let studio = studio_with("a.mp4");
    for (verb, output, options, cause) in [
        ("record", "-", "", "standard output"),
        ("record", "a.avi", "", ".avi is not a format"),
        ("record", "a.mp4", "--size 321x180", "try --size 322x180"),
        ("record", "a.mp4", "--fps 0", "--fps"),
        ("record", "a.mp4", "--from -1", "from 0 up"),
        ("record", "a.mp4", "--to NaN", "from 0 up"),
        ("record", "a.mp4", "--from 2 --to 2", "not after"),
        ("record", "a.mp4", "--from 1e30", "past the end"),
        ("record", "a.mp4", "--from 0.01 --to 0.02", "no frame falls"),
        ("record", "a.mp4", "--chapter 3", "2  After"),
        ("record", "a.mp4", "--chapter e", "does not name one chapter"),
        ("record", "a.mp4", "--audio none.wav", "cannot read none.wav"),
        ("record", "b.mp4", "--audio a.mp4", "cannot read sound from a.mp4"),
        ("record", "a.mp4", "--audio a.mp4", "being read"),
        ("record", "a.gif", "--audio a.mp4", "only MP4 and WebM"),
        ("record", "a.pdf", "--voice", "only MP4 and WebM"),
        ("record", "a.mp4", "--voice --audio a.mp4", "cannot be used with"),
        ("record", "a.mp4", "--voice x --speak y", "cannot go with"),
        ("record", "a.mp4", "--voice voices/../x", "neither a voice's name nor a file"),
        ("record", "a.mp4", "--voice .", "--takes reads a folder"),
        ("record", "a.mp4", "--speak 'open", "a quote is not closed"),
        ("record", "a.mp4", "--takes none", "cannot read the takes in none"),
        ("record", "a.mp4", "--notes", "only a PDF"),
        ("record", "a.pdf", "--clips", "--clips makes"),
        ("still", "a.png", "--beat 0", "from 1 to 3"),
        ("still", "a.png", "--beat 4", "from 1 to 3"),
        ("record", "a.pdf", "--subtitles srt", "only MP4 and WebM"),
        ("record", "a.gif", "--fps 60", "at most 50"),
        ("record", "nowhere/a.mp4", "", "there is no folder"),
        ("record", "a.mp4/", "", "cannot write a.mp4/"),
        ("still", "a.mp4", "", "end the name in .png"),
        ("still", "nowhere/a.png", "", "cannot write nowhere/a.png"),
    ] {
        assert_refused(&studio.yarnscope(verb, output, options).output().unwrap(), cause);
        assert_untouched(&studio, "a.mp4");
    }
}

/// Hides every graphics driver from wgpu.
const NO_DRIVER: (&str, &str) = ("WGPU_BACKEND", "none");

#[test]
fn a_missing_driver_is_named() {
    let studio = studio_with("a.mp4");
    for (verb, output) in [("record", "a.mp4"), ("record", "frames"), ("still", "a.png")] {
        let output = studio.yarnscope(verb, output, "").envs([NO_DRIVER]).output().unwrap();
        assert_refused(&output, "found no graphics driver");
        assert_refused(&output, "install");
        assert_untouched(&studio, "a.mp4");
    }
}

#[test]
fn only_videos_need_ffmpeg_and_say_so_before_drawing() {
    let studio = studio_with("a.mp4");
    for name in ["a.mp4", "a.webm", "a.gif"] {
        let mut record = studio.yarnscope("record", name, "");
        let output = record.env("PATH", studio.path("")).envs([NO_DRIVER]).output().unwrap();
        assert_refused(&output, "apt install ffmpeg");
        assert_untouched(&studio, "a.mp4");
    }
    for name in ["a.pdf", "frames"] {
        succeed(studio.yarnscope("record", name, "--to 0.1").env("PATH", studio.path("")));
    }
    assert_eq!(studio.names_in(""), ["a.mp4", "a.pdf", "frames"]);
}

#[cfg(unix)]
mod with_a_shell {
    use std::{
        process::{Command, Stdio},
        thread,
        time::Duration,
    };

    use super::*;
    use crate::video::studio::{STORY, YARNSCOPE};

    /// Puts an ffmpeg on `command`'s PATH that lists libx264, and runs `script` for anything else.
    fn fake_ffmpeg(command: &mut Command, script: &str) -> Studio {
        let (tools, listing) =
            (Studio::new(), r#"case "$*" in *-encoders*) echo libx264; exit;; esac"#);
        tools.write_program("ffmpeg", &format!("{listing}\n{script}"));
        command.env("PATH", tools.first_on_the_path());
        tools
    }

    #[test]
    fn without_libx264_another_encoder_that_works_is_used_or_webm_is_advised() {
        let (studio, tools) = (Studio::new(), Studio::new());
        // It lists $ENCODERS, and of the H.264 ones only h264_qsv works, by way of the real libx264.
        let script = r#"PATH=${PATH#*:}
            case "$*" in *-encoders*) printf ' V..... %s\n' $ENCODERS; exit;; *libx264*|*nvenc*) exit 1;; esac
            exec ffmpeg $(echo "$*" | sed s/h264_qsv/libx264/)"#;
        tools.write_program("ffmpeg", script);
        let with = |encoders, mut command: Command| {
            command
                .env("PATH", tools.first_on_the_path())
                .env("ENCODERS", encoders)
                .output()
                .unwrap()
        };
        let record = || studio.yarnscope("record", "a.mp4", "--to 0.2");
        assert_refused(&with("h264_nvenc libvpx-vp9", record()), "WebM works");
        assert!(with("h264_nvenc h264_qsv", record()).status.success());
        assert_eq!(studio.probe("a.mp4")["streams"][0]["codec_name"], "h264");
        for (encoders, best) in
            [("h264_qsv", "mp4\n"), ("h264_nvenc libvpx-vp9", "webm\n"), ("gif", "pdf\n")]
        {
            assert_eq!(
                with(encoders, studio.command(YARNSCOPE, "best-format")).stdout,
                best.as_bytes()
            );
        }
    }

    #[test]
    fn a_dying_encoder_is_reported() {
        let studio = studio_with("a.mp4");
        for (name, script, cause) in [
            ("a.mp4", "head -c 9999 >video; echo out of luck >&2; exit 3", "out of luck"),
            ("a.mp4", "head -c 9999 >video; kill -9 $$", "SIGKILL"),
            ("a.mp4", "head -c 9999 >video", "stopped early"),
            ("a.mp4", "cat >video; exit 1", "ffmpeg failed"),
            ("a.webm", "", "no libvpx-vp9 encoder"),
        ] {
            let mut record = studio.yarnscope("record", name, "--fps 5");
            let _tools = fake_ffmpeg(&mut record, script);
            assert_refused(&record.output().unwrap(), cause);
            assert_untouched(&studio, "a.mp4");
        }
    }

    #[test]
    fn an_interruption_ends_even_a_stuck_encoder() {
        let studio = studio_with("a.mp4");
        for signal in ["INT", "TERM"] {
            let mut record = studio.yarnscope("record", "a.mp4", "");
            let script = r#"head -c 9999 >video; touch "$(dirname "$0")/started"; exec sleep 600"#;
            let tools = fake_ffmpeg(&mut record, script);
            let mut child = record.stderr(Stdio::piped()).spawn().unwrap();
            while !tools.path("started").exists() && child.try_wait().unwrap().is_none() {
                thread::sleep(Duration::from_millis(20));
            }
            succeed(Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]));
            assert_refused(&child.wait_with_output().unwrap(), "interrupted");
            assert_untouched(&studio, "a.mp4");
        }
    }

    /// A limit on the size of files fails a write as a full disk does, and needs no privileges.
    #[test]
    fn a_write_that_fails_midway_leaves_nothing() {
        for name in ["a.mp4", "a.webm", "a.gif", "a.pdf", "a.pptx", "frames"] {
            let earlier = if name == "frames" { "a.mp4" } else { name };
            let studio = studio_with(earlier);
            let mut limited = studio.command("sh", "-c");
            limited.args([r#"trap "" XFSZ; ulimit -f 16; exec "$@""#, "sh", YARNSCOPE, "record"]);
            limited.args([STORY, "--size", "640x360", "--fps", "5", "-o", name]);
            let output = limited.env("MESA_SHADER_CACHE_DISABLE", "true").output().unwrap();
            assert_refused(&output, &format!("cannot write {name}"));
            assert_untouched(&studio, earlier);
        }
    }
}
