use yarnscope_core::{
    policy::allowances,
    scene::{Dial, Form, QueueSetting, Scene, Topic},
};

use crate::InForce;

/// One for each setting that is a number of its own. Labels go through the random runs above.
fn plain_dials() -> impl Iterator<Item = Dial> {
    let is_plain = |it: &&QueueSetting| {
        !matches!(it.form(), Form::Capacity | Form::Text) && it.row().topic != Some(Topic::Labels)
    };
    QueueSetting::ALL.iter().filter(is_plain).map(|&setting| {
        let key = if setting.row().is_keyed() { "bob" } else { "" };
        Dial { key: key.into(), ..setting.into() }
    })
}

#[test]
fn the_tables_defaults_and_inheritance_are_the_schedulers() {
    let scene = r#"Scene(version: 2, cluster: (nodes: [(count: 4, memory_mb: 16384)]), queues: [
        (name: "etl", capacity: 30, queues: [(name: "a", capacity: 100)]), (name: "adhoc", capacity: 70)])"#;
    for (dial, of_parent) in
        plain_dials().flat_map(|dial| [(dial.clone(), None), (dial, Some(1.0))])
    {
        let mut run = Scene::parse("a", scene).unwrap().runs.remove(0);
        // Half is no setting's default, and turns a switch on.
        let of_parent = of_parent.map(|one: f32| if dial.is_whole() { one } else { one / 2.0 });
        dial.put(&mut run.queues[0], of_parent, None);
        let unsaid = allowances(&run).swap_remove(1).rules;
        let in_force = InForce { run: &run, steps_done: 0 }.read("root.etl.a", &dial);
        dial.put(&mut run.queues[0].queues[0], in_force, None);
        let said = allowances(&run).swap_remove(1).rules;
        match dial.setting {
            QueueSetting::UserWeight => assert_eq!(Some(unsaid.weight_of("bob")), in_force),
            _ => assert_eq!(said, unsaid, "{dial:?}"),
        }
    }
}
