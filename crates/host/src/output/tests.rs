use super::*;

fn texts_in(folder: &Path) -> Vec<(String, String)> {
    let text = |name: String| (name.clone(), fs::read_to_string(folder.join(name)).unwrap());
    let mut all: Vec<_> = files::names_in(folder).map(text).collect();
    all.sort();
    all
}

#[test]
fn only_what_was_written_and_left_alone_is_replaced_without_a_copy() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a");
    let copies = |text: &str| write(&path, text.as_bytes()).unwrap().kept.len();
    fs::write(&path, "by hand").unwrap();
    assert_eq!([copies("first"), copies("second")], [1, 0]);
    fs::write(&path, "edited").unwrap();
    assert_eq!([copies("third"), copies("fourth")], [1, 0]);
    let kept = [("a", "fourth"), ("a.2.bak", "edited"), ("a.bak", "by hand")];
    assert_eq!(texts_in(folder.path()), kept.map(|(name, text)| (name.into(), text.into())));
}

#[test]
fn a_revised_file_stays_its_owners() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a");
    fs::write(&path, "by hand").unwrap();
    revise(&path, b"by hand, revised").unwrap();
    assert!(is_foreign(&path));
}

#[cfg(unix)]
#[test]
fn an_input_is_spared_under_any_name_and_a_link_stays_a_link() {
    let folder = tempfile::tempdir().unwrap();
    let [path, link] = ["a", "link"].map(|name| folder.path().join(name));
    write(&path, b"first").unwrap();
    std::os::unix::fs::symlink(&path, &link).unwrap();
    assert_eq!(write(&link, b"second").unwrap().kept, []);
    assert_eq!((files::read(&path).unwrap().text.as_str(), link.is_symlink()), ("second", true));
    for name in [&path, &link] {
        assert!(write(name, b"third").unwrap_err().message.contains("being read"));
        assert!(Delivery::default().clear_away(name).is_err());
    }
}
