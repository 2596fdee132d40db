//! Checks of placement rules and of auto-created queues' templates.

use std::collections::HashMap;

use super::{
    Checked, check_name,
    settings::check_settings,
    tree::{Member, Tree},
};
use crate::scene::{
    AutoCreate, Capacity, Found, Kind, Queue, Rule, Run, Target, Then, When, limits::MAX_RULES,
};

const VARIABLES: [&str; 6] =
    ["%user", "%primary_group", "%secondary_group", "%application", "%specified", "%default"];

pub fn check(run: &Run, tree: &Tree) -> Checked {
    let placement = &run.scheduler.placement;
    let within = |flaw: super::Flaw| flaw.within("placement").within("scheduler");
    for (index, Member { path, settings, children, .. }) in tree.members.iter().enumerate() {
        let Some(auto) = &settings.auto_create else { continue };
        check_auto_create(tree, path, auto, !children.is_empty()).map_err(|flaw| match index {
            0 => within(flaw.within("root_auto_create")),
            _ => tree.place(index, flaw.within("auto_create")),
        })?;
    }
    for (user, groups) in &placement.groups {
        let mut names = std::iter::once(user).chain(groups);
        names.try_for_each(|name| check_name("groups", name)).map_err(within)?;
    }
    if placement.rules.len() > MAX_RULES {
        return Err(within(flaw!(["rules"], "placement-there-more-than", max_rules = MAX_RULES)));
    }
    let mut names: HashMap<&str, Option<&Member>> = HashMap::new();
    for member in tree.members.iter().filter(|_| !placement.rules.is_empty()) {
        names.entry(&member.settings.name).and_modify(|it| *it = None).or_insert(Some(member));
        names.insert(&member.path, Some(member));
    }
    let look_up = |name: &str| match names.get(name) {
        None => Found::Nothing,
        Some(None) => Found::Several,
        Some(Some(Member { path, settings, children, .. })) => Found::Queue {
            path: path.clone(),
            is_leaf: children.is_empty() && settings.is_leaf(),
            creates: settings.auto_create.as_ref().map(|it| it.kind),
        },
    };
    (placement.rules.iter().enumerate()).try_for_each(|(index, rule)| {
        check_rule(rule, &look_up).map_err(|flaw| within(flaw.in_item("rules", index)))
    })
}

fn check_auto_create(tree: &Tree, path: &str, auto: &AutoCreate, has_children: bool) -> Checked {
    if auto.kind == Kind::Legacy && has_children {
        refuse!(["kind"], "placement-creates-queues-legacy", path);
    }
    for (field, template) in
        [("leaf_template", &auto.leaf_template), ("parent_template", &auto.parent_template)]
    {
        let may_nest = field == "parent_template" && auto.kind == Kind::Flexible;
        check_template(tree, path, auto.kind, template, may_nest)
            .map_err(|flaw| flaw.within(field))?;
    }
    Ok(())
}

fn check_template(
    tree: &Tree,
    parent: &str,
    kind: Kind,
    template: &Queue,
    may_nest: bool,
) -> Checked {
    let path = &format!("{parent}.*");
    if !(template.name.is_empty() && template.path.is_empty() && template.queues.is_empty()) {
        refuse!([], "placement-template-only-settings");
    }
    check_settings(path, template)?;
    tree.check_maximum_allocation(path, template)?;
    for capacity in template.capacity.iter().chain(template.label_capacities.values()) {
        match (kind, capacity) {
            (Kind::Legacy, Capacity::Percent(_)) | (Kind::Flexible, Capacity::Weight(_)) => {}
            (Kind::Legacy, _) => {
                refuse!(["capacity"], "placement-legacy-template-modelled", parent, capacity)
            }
            (Kind::Flexible, _) => {
                refuse!(["capacity"], "placement-flexible-template-needs", parent, capacity)
            }
        }
    }
    match &template.auto_create {
        Some(auto) if may_nest && auto.kind == Kind::Flexible => {
            check_auto_create(tree, path, auto, false).map_err(|flaw| flaw.within("auto_create"))
        }
        Some(_) => {
            refuse!(["auto_create"], "placement-only-flexible-parent")
        }
        None => Ok(()),
    }
}

fn check_rule(rule: &Rule, look_up: &dyn Fn(&str) -> Found) -> Checked {
    if let When::User(name) | When::Group(name) | When::App(name) = &rule.when {
        check_name("when", name)?;
    }
    let (Then::Queue(path) | Then::SetDefault(path)) = &rule.then else { return Ok(()) };
    check_name("then", path)?;
    if matches!(rule.then, Then::SetDefault(_)) {
        return Ok(());
    }
    let parts: Vec<&str> = path.split('.').collect();
    let fixed_count = parts.iter().take_while(|part| !VARIABLES.contains(part)).count();
    let fixed = parts[..fixed_count].join(".");
    match (Target::of(&fixed, look_up), fixed_count == parts.len()) {
        _ if parts.contains(&"") => refuse!(["then"], "placement-rules-path-empty", path),
        _ if fixed_count == 0 => Ok(()),
        (Target::Leaf(_) | Target::Creatable(_), true)
        | (Target::Parent(_) | Target::Creatable(_), false) => Ok(()),
        (Target::Parent(full), true) => {
            refuse!(["then"], "placement-rules-queue-not", full)
        }
        (Target::Leaf(full), false) => {
            refuse!(["then"], "placement-leaf-rules-cannot", full, path)
        }
        (Target::Nowhere, _) => refuse!(["then"], "placement-rules-queue-does", fixed),
    }
}
