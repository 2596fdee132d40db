use proptest::prelude::*;

use super::*;

#[track_caller]
fn assert_says(language: Language, pairs: &[(&str, &str)]) {
    for (written, said) in pairs {
        assert_eq!(spoken(written, language), *said);
    }
}

#[test]
fn sizes_are_said_in_the_unit_that_people_use() {
    assert_says(
        Language::En,
        &[
            ("Three nodes, 12288 MB.", "Three nodes, twelve gigabytes."),
            ("1228.8 MB → 2048 MB", "one point two gigabytes to two gigabytes."),
            (
                "1,024MB, 512 MB or 1228 MB",
                "one gigabyte, five hundred twelve megabytes or about one point two gigabytes.",
            ),
            ("A 10% queue on a 12 GB cluster", "A ten percent queue on a twelve gigabyte cluster."),
            ("2048 MB / 1 vcores", "two gigabytes and one virtual core."),
        ],
    );
}

#[test]
fn sizes_that_are_compared_stay_distinct_and_in_one_unit() {
    assert!(spoken("3072 MB, not 4096", Language::En).contains("seventy-two megabytes"));
    let said = spoken("2049 MB is above 2048 MB", Language::En);
    assert!(
        said.contains("forty-nine megabytes") && said.contains("forty-eight megabytes"),
        "{said}"
    );
}

#[test]
fn names_tickets_and_signs_are_read_as_an_operator_would() {
    assert_says(
        Language::En,
        &[
            ("YARN-11396: three AM failures", "yarn one one three nine six: three A-M failures."),
            (
                "Drivers are AMs ◆, and spark-1 stays ACCEPTED",
                "Drivers are A-M's, and spark one stays accepted.",
            ),
            (
                "root.etl has user-limit-factor −1",
                "root dot E-T-L has user limit factor minus one.",
            ),
            (
                "Hadoop 3.5.0 (the JobManager)",
                "Hadoop three point five point zero, the Job Manager.",
            ),
            (
                "At 09:05, after 1 s or 1.1 s",
                "At nine oh five, after one second or one point one seconds.",
            ),
            ("3 × 4 ÷ 2 = 6, the 2nd", "three times four divided by two equals six, the second."),
            ("[[z]] <speak> ◆", "z speak."),
            ("◆ …", ""),
        ],
    );
}

#[test]
fn chinese_has_its_own_numbers() {
    assert_says(
        Language::Zh,
        &[
            ("集群共 12288 MB，队列占 10%。", "集群共十二 G，队列占百分之十。"),
            ("第 2 个用户有 2 个 AM，共 2.5 GB", "第二个用户有两个 A-M，共二点五 G。"),
            (
                "YARN-11396：2048、110、10010",
                "yarn 一一三九六：两千零四十八、一百一十、一万零一十。",
            ),
        ],
    );
}

#[test]
fn sentences_end_at_full_stops_but_not_in_numbers_or_after_one_word() {
    let text = "No. It has 1.2 GB, e.g. for one AM. “Is that all of it?” Yes. ◆";
    assert_eq!(
        sentences(text),
        ["No. It has 1.2 GB, e.g. for one AM.", "“Is that all of it?”", "Yes. ◆"]
    );
    assert_eq!(sentences("上限按用户来算。她已经超限了。"), ["上限按用户来算。", "她已经超限了。"]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_becomes_one_line_with_no_digits(text in r"([0-9]{1,14}|[-.:%/ ,\n]| MB|AM|\PC){0,20}") {
        for language in Language::ALL {
            for sentence in sentences(&text) {
                let said = spoken(sentence, language);
                prop_assert!(!said.contains(|mark: char| mark.is_ascii_digit() || mark.is_control()), "{said}");
            }
        }
    }
}
