//! Files as people keep them.

use super::*;

fn numbered(text: &str) -> String {
    (1..)
        .zip(text.lines())
        .map(|(number, line): (u32, _)| format!("{number:6}\t{line}\n"))
        .collect()
}

/// `BASE`, in each form that needs nothing assumed.
pub fn every_form() -> Vec<String> {
    let members = each(BASE, ",", |key, value| format!("{key:?}: {value:?}"));
    let named = each(BASE, ",", |key, value| format!(r#"{{"name": {key:?}, "value": {value:?}}}"#));
    let attributes =
        each(BASE, "", |key, value| format!(r#"<property name="{key}" value="{value}"/>"#));
    let rows = |form: fn(String, &str) -> String| each(BASE, "\n", form);
    let (xml, factor) = (xml_with(""), format!("{PREFIX}root.etl.user-limit-factor"));
    vec![
        lines(BASE),
        xml.clone(),
        format!("```json\n// 生产集群\n{{{members}}}\n```\n"),
        format!("<configuration>{attributes}</configuration>"),
        format!(
            r#"{{"configurations": [{{"capacity-scheduler": {{"properties": {{{members}}}}}}}]}}"#
        ),
        format!(r#"{{"properties": {{"capacity-scheduler": {:?}}}}}"#, lines(BASE)),
        format!(
            r#"{{"properties": {{{members}}}, "properties_attributes": {{"final": {{"{factor}": "true"}}}}}}"#
        ),
        format!(
            r#"{{"configs": [{{"name": "resourcemanager_capacity_scheduler_configuration", "value": {xml:?}}}]}}"#
        ),
        format!("HTTP/1.1 200 OK\r\nServer: Jetty\r\n\r\n{{\"property\": [{named}]}}"),
        // From a terminal.
        format!("[root@rm1 ~]# cat capacity-scheduler.xml\n{xml}\n[root@rm1 ~]# "),
        format!(
            "ops@rm1:~$ curl -s rm1:8088/ws/v1/cluster/scheduler-conf\n{{\"property\": [{named}]}}\nops@rm1:~$"
        ),
        format!("$ cat -n conf\n{}", numbered(&xml)),
        numbered(&lines(BASE)),
        format!("{xml}\n~\n~\n"),
        lines(BASE).replace("capacity.root", "\u{1b}[01;31m\u{1b}[Kcapacity\u{1b}[m\u{1b}[K.root"),
        // From a browser, or a mail.
        format!(
            "This XML file does not appear to have any style information associated with it.\n{xml}"
        ),
        format!(
            "name\tvalue\tdescription\n{}",
            rows(|key, value| format!("{key}\t{value}\tSome words, a=b"))
        ),
        rows(|key, value| format!("{key}\n{value}")),
        rows(|key, value| format!("| {key} | {value} |")),
        format!("> {}", xml.replace('\n', "\n> ")),
        // For a container.
        rows(|key, value| format!("CAPACITY-SCHEDULER.XML_{key}={value}  # checked")),
        rows(|key, value| format!("  -e \"CAPACITY-SCHEDULER.XML_{key}={value}\" \\")),
        rows(|key, value| {
            format!("YARN_CONF_{}={value}", key.replace('-', "___").replace('.', "_"))
        }),
        format!(
            "services:\n  rm:\n    environment:\n{}",
            rows(|key, value| format!("      - CAPACITY-SCHEDULER.XML_{key}={value}"))
        ),
        format!(
            "environment:\n{}",
            rows(|key, value| format!("  CAPACITY-SCHEDULER.XML_{key}: {value}"))
        ),
        // YAML.
        rows(|key, value| format!("{key}: {value} # why")),
        format!(
            "---\nproperties:\n{}",
            rows(|key, value| format!("- name: {key}\n  value: {value:?}"))
        ),
        format!(
            "kind: ConfigMap\ndata:\n  capacity-scheduler.xml: |\n    {}",
            xml.replace('\n', "\n    ")
        ),
    ]
}

#[test]
fn every_form_is_found_by_content_and_reads_the_same_without_a_word() {
    let expected = run_of(lines(BASE));
    assert_eq!(expected.queues[0].user_limit_factor, Some(2.0));
    assert_eq!(expected.queues[1].capacity, Some(Capacity::Percent(70.0)));
    for text in every_form() {
        assert!(looks_like_configuration(&text), "{text}");
        assert_eq!(said(text.clone()), "", "{text}");
        assert_eq!(run_of(&text), expected, "{text}");
    }
}

#[test]
fn a_log_that_names_a_setting_is_no_configuration() {
    let key = format!("{PREFIX}root.a.capacity");
    for log in [
        format!("2025-01-02 10:00:00 INFO set {key}=5"),
        format!("[Thu Jan 2] raise {key}: it is 0"),
    ] {
        assert!(!looks_like_configuration(&log), "{log}");
    }
}

#[test]
fn a_warning_points_into_the_text_as_it_was_pasted() {
    let slip = format!("<property><name>{PREFIX}root.etl.staet</name><value>x</value></property>");
    let output = said(format!("$ cat -n conf\n{}", numbered(&xml_with(&slip))));
    assert!(output.contains("conf:7:18") && output.contains("line 7: staet"), "{output}");
}

#[test]
fn emrs_settings_lie_over_emrs_own_file_and_say_so() {
    let members = each(BASE, ",", |key, value| format!("{key:?}: {value:?}"));
    let json =
        format!(r#"[{{"Classification": "capacity-scheduler", "Properties": {{{members}}}}}]"#);
    let yaml = each(BASE, "\n", |key, value| format!("      {key}: {value:?}"));
    for text in [
        format!(
            "Configurations:\n  - Classification: capacity-scheduler\n    ConfigurationProperties:\n{yaml}"
        ),
        format!("aws emr create-cluster --configurations '{json}' --instance-count 3"),
        format!(
            "resource \"aws_emr_cluster\" \"a\" {{\n  configurations_json = <<EOF\n{json}\nEOF\n}}"
        ),
        json,
    ] {
        let scene = open(&text).unwrap_or_else(|problem| panic!("{text}\n{problem}"));
        assert_eq!(scene.runs[0].scheduler.maximum_am_resource_percent, Some(0.5));
        assert_eq!(scene.runs[0].queues, run_of(lines(BASE)).queues);
        let [note] = &scene.warnings[..] else { panic!("{text}\n{}", said(text.clone())) };
        assert!(note.is_note && note.to_string().contains("EMR"), "{note}");
    }
    let own = format!(
        r#"[{{"Classification": "capacity-scheduler", "Properties": {{"{PREFIX}maximum-am-resource-percent": "0.2"}}}}]"#
    );
    let run = run_of(own);
    assert_eq!(
        (&*run.queues[0].name, run.scheduler.maximum_am_resource_percent),
        ("default", Some(0.2))
    );
}

#[test]
fn dataprocs_defaults_follow_its_image() {
    let flag = each(BASE, ",", |key, value| {
        format!("capacity-scheduler:{key}={}", value.replace(' ', ""))
    });
    let run = run_of(format!(
        "gcloud dataproc clusters create a \\\n --properties='{flag},yarn:yarn.scheduler.minimum-allocation-mb=256' --region x"
    ));
    assert_eq!((run.queues, run.cluster.minimum_allocation_mb), (run_of(lines(BASE)).queues, 256));
    for (image, calculator) in
        [("2.1.85-debian11", None), ("2.2-debian12", Some(Calculator::Dominant))]
    {
        let run = run_of(format!(
            "config:\n  softwareConfig:\n    imageVersion: {image}\n    properties:\n      capacity-scheduler:{PREFIX}maximum-applications: '50'"
        ));
        assert_eq!(
            (run.scheduler.resource_calculator, run.scheduler.maximum_applications),
            (calculator, Some(50))
        );
        assert_eq!(run.queues[0].ordering_policy, Some(OrderingPolicy::Fair));
    }
}

#[test]
fn a_fragment_opens_with_a_warning_but_a_file_cut_short_does_not() {
    let whole = xml_with("");
    let fragment = whole.replace("<configuration>", "").replace("</configuration>", "");
    assert_eq!(run_of(&fragment), run_of(&whole));
    assert!(said(fragment).contains("<configuration>"));
    assert!(said(whole.replace("</configuration>", "")).contains("ends before"));
    let one_line = lines(&[("root.default.user-limit-factor", "3")]);
    assert_eq!(run_of(&one_line).queues[0].user_limit_factor, Some(3.0));
    assert!(said(one_line).contains("root.queues=default"));
    assert!(said(lines(&[("root.etl.capacity", "3")])).contains("root.queues is not set"));
}

#[test]
fn a_template_is_named_as_one_unless_its_marks_are_another_programs() {
    for text in [
        format!("{{% set share = 30 %}}\n{}", xml_with("")),
        xml_with("{% if big %}{% endif %}"),
        xml_with("").replace(">30<", ">{{ share }}<"),
        xml_with("").replace(">30<", "><%= @share %><"),
        lines(BASE).replace("=30", "={{ .Values.share }}"),
        format!("Properties:\n  {PREFIX}root.queues: !Ref Queues"),
    ] {
        assert!(said(text.clone()).starts_with("error: this is a template"), "{text}");
    }
    assert_eq!(
        said(xml_with("<property><name>log.dir</name><value>{{ dir }}</value></property>")),
        ""
    );
}

#[test]
fn yaml_stays_within_bounds() {
    assert!(said(format!("a: {}", "{a: ".repeat(200))).contains("nested past"));
    let swollen = format!("a: &x {}\nb: [{}]", "9".repeat(100_000), "*x,".repeat(1000));
    assert!(said(swollen).contains("expand too far"));
}
