use std::collections::BTreeSet;

use regex::{Captures, Regex};
use strum::VariantArray;
use yarnscope_core::{
    error::Result,
    scene::{Scene, check_run},
    sim::simulate,
    trace::Trace,
};
use yarnscope_testkit::{random::Family, sample};

use super::*;
use crate::{explain::tests::evidence_of, snapshot::Rebuilt};

const CLUSTERS: [&str; 5] = ["busy", "emr", "cdp", "gpu", "planted"];
const WHOLLY: Anonymity = Anonymity { anonymise: true, keep_queue_names: false };

/// Each with its name.
type Files = Vec<(String, String)>;

fn files(cluster: &str) -> Files {
    let paths = Evidence::of(&sample("explain").join(cluster)).unwrap().files;
    let name = |path: &std::path::Path| path.file_name().unwrap().display().to_string();
    paths.iter().map(|path| (name(path), std::fs::read_to_string(path).unwrap())).collect()
}

fn read(files: &Files) -> Evidence {
    evidence_of(files, Language::En).unwrap()
}

fn rebuilt(evidence: &Evidence) -> Result<Rebuilt> {
    evidence.snapshot(&ClusterOptions::default(), Language::En)
}

/// Both as a folder and as a scene.
fn all_that_is_shared(replies: &Evidence, anonymity: Anonymity) -> String {
    let scene = rebuilt(replies).ok().map(|mut snapshot| {
        anonymise_run(&mut snapshot.scene.runs[0], anonymity);
        Scene { runs: snapshot.scene.runs, ..Scene::default() }.to_ron()
    });
    replies
        .to_files(anonymity)
        .unwrap()
        .into_iter()
        .map(|(_, text)| text)
        .chain(scene)
        .collect::<String>()
        .to_lowercase()
}

#[test]
fn no_marker_gets_through_from_any_string_of_any_reply() {
    // A field's name and its text: in JSON, in Hadoop's XML, and in any other.
    let string =
        Regex::new(r#"("(\w+)": ?"|<name>([^<]+)</name>\s*<value>|<(\w+)>)([^"<]+)"#).unwrap();
    let name_of =
        |found: &Captures| (2..5).find_map(|group| found.get(group)).unwrap().as_str().to_owned();
    for cluster in CLUSTERS {
        let files = files(cluster);
        let names: BTreeSet<String> = files
            .iter()
            .flat_map(|(_, text)| string.captures_iter(text))
            .map(|it| name_of(&it))
            .collect();
        assert!(names.len() > 30, "{cluster}");
        // One field at a time, so that the rest still make the reply what it is.
        for name in names {
            let plant = |found: &Captures| match name_of(found) == name {
                true => format!("{}{}zz", &found[1], found[5].replace(' ', " zz ")),
                false => found[0].to_owned(),
            };
            let planted = |(file, text): &(String, String)| {
                (file.clone(), string.replace_all(text, plant).replace(r#"{""#, r#"{"zz":1,""#))
            };
            let shared = all_that_is_shared(&read(&files.iter().map(planted).collect()), WHOLLY);
            assert!(shared.len() > 1000, "{cluster}, {name}");
            assert_eq!(shared.lines().find(|line| line.contains("zz")), None, "{cluster}, {name}");
        }
    }
}

#[test]
fn kept_names_are_only_those_of_labels_and_of_queues_that_name_no_user() {
    let shared = all_that_is_shared(
        &read(&files("planted")),
        Anonymity { keep_queue_names: true, ..WHOLLY },
    );
    let marker = Regex::new(r"zz\w*").unwrap();
    let found = BTreeSet::from_iter(marker.find_iter(&shared).map(|it| it.as_str()));
    assert!(found.contains("zzprojfalcon") && found.contains("zzlabelpci"), "{found:?}");
    assert!(found.is_subset(&["zzprojfalcon", "zzlabelpci", "zzfrank"].into()), "{found:?}");
}

fn decisions(run: &Run) -> Vec<String> {
    let trace: Trace = check_run(run).and_then(|()| simulate(run)).unwrap();
    let held =
        trace.open_apps(trace.end()).into_iter().map(|app| trace.blocking_gate(app, trace.end()));
    let grants = trace.containers.iter().map(|it| format!("{:?}", (it.app, it.size, it.life)));
    grants.chain(held.map(|gate| format!("{:?}", gate.map(|it| it.name())))).collect()
}

#[test]
fn a_copy_of_a_cluster_plays_as_the_original() {
    for cluster in CLUSTERS {
        let original = read(&files(cluster));
        let [original, copy] =
            [&original, &read(&original.to_files(WHOLLY).unwrap())].map(|it| rebuilt(it).unwrap());
        assert_eq!(decisions(&copy.scene.runs[0]), decisions(&original.scene.runs[0]), "{cluster}");
        assert_eq!(copy.differences.len(), original.differences.len(), "{cluster}");
    }
}

#[test]
fn a_copy_of_any_run_plays_as_the_original() {
    for (family, seed) in
        Family::VARIANTS.iter().flat_map(|family| (0..20).map(move |seed| (family, seed)))
    {
        let (original, mut copy) = (family.run(seed), family.run(seed));
        anonymise_run(&mut copy, WHOLLY);
        assert_ne!(copy, original);
        assert_eq!(decisions(&copy), decisions(&original), "{family:?} {seed}");
    }
}
