use std::path::Path;

use strum::VariantArray;
use yarnscope_core::{
    policy::{QueueRules, allowances},
    scene::{Capacity, Run},
    source::Source,
};
use yarnscope_testkit::random::Family;

use crate::config::{Configuration, Revision, to_xml};

const OURS: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<!-- 我们的 -->
<configuration>
	<property><name>yarn.scheduler.capacity.root.queues</name><value>a,b</value></property>
	<property><name>yarn.scheduler.capacity.user-limit-factor</name><value>2</value></property>
	<property>
		<name>yarn.scheduler.capacity.root.a.capacity</name>
		<value>30.0</value>
		<description>Why &amp; how.</description>
	</property>
	<property><name>yarn.scheduler.capacity.root.a.maximum-capacity</name><value>-1</value></property>
	<property><name>yarn.scheduler.capacity.root.a.acl_submit_applications</name><value>ann</value></property>
	<property name="yarn.scheduler.capacity.root.b.capacity" value="70"/>
	<property><name>yarn.scheduler.capacity.root.b.state</name><value>RUNNING</value></property>
	<property><name>yarn.scheduler.capacity.root.b.max-parallel-apps</name><value>3</value></property>
	<property><name>fs.secret</name><value>hunter2</value></property>
</configuration>
"#;

fn read(text: &str, like: &Run) -> Run {
    let mut run = Run { cluster: like.cluster.clone(), ..Run::default() };
    Configuration::read(&Source::new("ours.xml", text.into()), &mut run)
        .unwrap()
        .add_features(&mut run);
    run
}

/// Without how a maximum was spelt.
fn rules(run: &Run) -> Vec<QueueRules> {
    let plain = |mut rules: QueueRules| {
        rules.maximum_capacity = None;
        rules
    };
    allowances(run).into_iter().map(|it| plain(it.rules)).collect()
}

fn revised(bytes: &[u8], run: &Run) -> Vec<u8> {
    Revision::of(Path::new("ours.xml"), bytes, run)
        .unwrap_or_else(|it| panic!("{it}"))
        .unwrap()
        .bytes
}

#[test]
fn only_what_differs_changes_however_the_file_is_saved() {
    let mut run = read(OURS, &Run::default());
    (run.queues[0].maximum_capacity, run.queues[1].state) = (None, None);
    assert_eq!(revised(OURS.as_bytes(), &run), OURS.as_bytes());

    (run.queues[0].capacity, run.queues[1].capacity) =
        (Some(Capacity::Percent(40.0)), Some(Capacity::Percent(60.0)));
    (run.queues[0].user_limit_factor, run.queues[1].max_parallel_apps) = (None, None);
    let wanted = (OURS.replace("30.0", "40").replace("\"70\"", "\"60\""))
        .replace("ann</value></property>\n", "ann</value></property>\n\t<property><name>yarn.scheduler.capacity.root.a.user-limit-factor</name><value>1</value></property>\n")
        .replace("\t<property><name>yarn.scheduler.capacity.root.b.max-parallel-apps</name><value>3</value></property>\n", "");
    let ways: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| encoding_rs::GBK.encode(&text.replace("UTF-8", "GBK")).0.into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for saved in ways {
        assert_eq!(
            String::from_utf8_lossy(&revised(&saved(OURS), &run)),
            String::from_utf8_lossy(&saved(&wanted))
        );
    }
}

#[test]
fn any_run_written_over_any_other_is_played_from_the_file_as_it_is_from_its_own() {
    let runs =
        Vec::from_iter((0..8).flat_map(|seed| Family::VARIANTS.iter().map(move |it| it.run(seed))));
    let pairs =
        runs.iter().zip(runs.iter().cycle().skip(3)).chain(runs.iter().zip(runs.iter().skip(11)));
    for (earlier, run) in pairs {
        let run = &read(&to_xml(run), run);
        let text = String::from_utf8(revised(to_xml(earlier).as_bytes(), run)).unwrap();
        assert_eq!(rules(&read(&text, run)), rules(run), "{text}");
        assert_eq!(read(&text, run).scheduler.placement.rules, run.scheduler.placement.rules);
    }
}

#[test]
fn a_configuration_that_cannot_be_kept_is_refused_and_any_other_file_is_not_one() {
    let (run, path) = (read(OURS, &Run::default()), Path::new("ours"));
    for text in ["yarn.scheduler.capacity.root.queues=a\n", &OURS[..300]] {
        assert!(
            Revision::of(path, text.as_bytes(), &run)
                .is_err_and(|it| it.message.contains("keep the rest"))
        );
    }
    assert!(Revision::of(path, b"notes", &run).unwrap().is_none());
    let filled = String::from_utf8(revised(b"<configuration/>", &run)).unwrap();
    assert_eq!(rules(&read(&filled, &run)), rules(&run));
}
