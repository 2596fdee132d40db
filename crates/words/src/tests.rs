use std::{collections::HashSet, fs, path::Path};

use super::*;

#[test]
fn every_language_has_every_message() {
    for language in Language::ALL {
        let missing = Vec::from_iter(
            MESSAGES.iter().filter(|it| it.sources[language as usize].is_empty()).map(|it| it.id),
        );
        assert_eq!(missing, [""; 0], "{}.ftl", language.code());
    }
}

/// The name and the text of each file of the product's code.
fn sources() -> Vec<(String, String)> {
    fn gather(path: &Path, all: &mut Vec<(String, String)>) {
        if path.is_dir() && !path.ends_with("tests") && !path.ends_with("testkit") {
            path.read_dir().unwrap().for_each(|entry| gather(&entry.unwrap().path(), all));
        } else if path.extension().is_some_and(|it| it == "rs" || it == "js")
            && !path.ends_with("tests.rs")
        {
            let text = fs::read_to_string(path).unwrap();
            let product = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            all.push((path.display().to_string().replace('\\', "/"), product.into()));
        }
    }
    let (project, mut all) =
        (Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap(), Vec::new());
    ["src", "crates", "web/shared", "web/player", "web/lab"]
        .iter()
        .for_each(|folder| gather(&project.join(folder), &mut all));
    assert!(all.len() > 300);
    all
}

#[test]
fn every_message_is_used() {
    let sources = sources();
    let quoted: HashSet<&str> = sources.iter().flat_map(|(_, text)| text.split('"')).collect();
    let is_used = |id: &str| quoted.contains(id.strip_prefix("page-").unwrap_or(id));
    assert_eq!(Vec::from_iter(MESSAGES.iter().map(|it| it.id).filter(|id| !is_used(id))), [""; 0]);
}

#[test]
fn the_page_asks_only_for_messages_that_there_are() {
    for (name, text) in sources().iter().filter(|(name, _)| name.ends_with(".js")) {
        for id in text.split("words(\"").skip(1).filter_map(|rest| rest.split('"').next()) {
            assert!(MESSAGES.iter().any(|known| known.id == format!("page-{id}")), "{name}: {id}");
        }
    }
}

#[test]
fn no_code_has_chinese_words_but_the_rules_of_speech() {
    for (name, text) in sources().iter().filter(|(name, _)| !name.contains("/speech/")) {
        // Comments, and patterns that read what others wrote.
        let code = text
            .lines()
            .filter(|line| !["//", "r\""].iter().any(|start| line.trim_start().starts_with(start)));
        assert_eq!(
            code.into_iter()
                .find(|line| line.contains(|it| ('\u{4e29}'..='\u{9fa5}').contains(&it))),
            None,
            "{name}"
        );
    }
}

#[test]
fn a_count_chooses_its_plural_and_any_other_value_stays_as_it_is() {
    let cores = |value: &str| tr!(Language::En, "resources-vcore", value);
    assert_eq!(
        ["1", "2", "007", "{ $x }"].map(cores),
        ["1 vcore", "2 vcores", "007 vcores", "{ $x } vcores"]
    );
}
