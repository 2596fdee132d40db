//! Reading a reply's parts, whichever release wrote it and whatever has been done to it since.

use crate::config::Element;

/// The elements that `is_wanted` picks, in the reply or in what `jq` has left of it.
pub fn find<'a>(element: &'a Element, is_wanted: &dyn Fn(&Element) -> bool) -> Vec<&'a Element> {
    match is_wanted(element) {
        true => vec![element],
        false => element.children.iter().flat_map(|child| find(child, is_wanted)).collect(),
    }
}

/// `None` unless there are some, or the reply is the list `name`, which an empty one shows by
/// nothing else.
fn list_in<'a>(
    document: &'a Element,
    name: &str,
    is_item: &dyn Fn(&Element) -> bool,
) -> Option<Vec<&'a Element>> {
    let is_list =
        document.name == name || document.child("").is_some_and(|it| it.child(name).is_some());
    Some(find(document, is_item)).filter(|items| is_list || !items.is_empty())
}

pub fn is_app(element: &Element) -> bool {
    element.text_of("id").is_some_and(|id| id.starts_with("application_"))
}

/// Oldest first.
pub fn apps_in(document: &Element) -> Option<Vec<&Element>> {
    let mut apps = list_in(document, "apps", &is_app)?;
    apps.sort_by_key(|app| age_of(app));
    Some(apps)
}

/// Sorts ids as numbers: the ResourceManager's start, and then the app's number.
pub fn age_of(app: &Element) -> Vec<(usize, &str)> {
    app.text_of("id").unwrap_or("").split('_').map(|part| (part.len(), part)).collect()
}

pub fn is_node(element: &Element) -> bool {
    element.child("availMemoryMB").is_some()
}

pub fn nodes_in(document: &Element) -> Option<Vec<&Element>> {
    list_in(document, "nodes", &is_node)
}

pub fn metrics_in(document: &Element) -> Option<&Element> {
    find(document, &|it| it.child("activeNodes").is_some()).first().copied()
}

pub fn printable(owner: &Element, name: &str) -> Option<String> {
    let text = owner.text_of(name).filter(|text| !text.is_empty())?;
    Some(text.chars().take(400).map(|it| if it.is_control() { '?' } else { it }).collect())
}

/// A count, which Hadoop gives as -1 where there is none.
pub fn count(owner: &Element, name: &str) -> Option<i64> {
    owner.whole(name).filter(|count| *count >= 0).map(|count| count.min(i32::MAX.into()))
}
