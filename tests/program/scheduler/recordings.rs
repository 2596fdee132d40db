use std::{fs, path::Path};

use super::trace;

/// Whole lines are compared, diagnostics included, in any order within a millisecond.
fn assert_family_matches(family: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/recordings").join(family);
    let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let scenes: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|it| it == "ron")).collect();
    assert!(!scenes.is_empty());
    for scene in scenes {
        let output = trace(&[&scene]);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let hadoop = fs::read_to_string(scene.with_extension("jsonl")).unwrap();
        let ours = String::from_utf8(output.stdout).unwrap();
        assert!(timed_lines(&ours).is_sorted_by_key(|&(t_ms, _)| t_ms), "{}", scene.display());
        let [mut hadoop, mut ours] = [&hadoop, &ours].map(|text| timed_lines(text));
        hadoop.sort_unstable();
        ours.sort_unstable();
        for line in 0..hadoop.len().max(ours.len()) {
            assert_eq!(
                ours.get(line),
                hadoop.get(line),
                "{}: ours, then Hadoop's",
                scene.display()
            );
        }
    }
}

fn timed_lines(text: &str) -> Vec<(u64, &str)> {
    let time_ms =
        |line| serde_json::from_str::<serde_json::Value>(line).unwrap()["t"].as_u64().unwrap();
    text.lines().map(|line| (time_ms(line), line)).collect()
}

macro_rules! families {
    ($($family:ident),*) => {$(
        #[test]
        fn $family() {
            assert_family_matches(stringify!($family));
        }
    )*};
}

families!(articles, limits, restarts, trees, dominant, modes, preemption, reports, quirks);
families!(nodes, labels, placement, phases, mixed, releases);
