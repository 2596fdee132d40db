//! Which of a scene's runs a viewer meets.

use std::collections::BTreeSet;

use yarnscope_core::scene::{Scene, Step};

/// The indices of the runs that play, or that another shows or takes a value from.
pub fn shown_runs(scene: &Scene) -> Vec<usize> {
    let mut shown = BTreeSet::new();
    let on_stage =
        scene.runs.iter().enumerate().filter(|(_, run)| !run.steps.contains(&Step::Offstage));
    for (index, run) in on_stage {
        let names = run.steps.iter().flat_map(|step| match step {
            Step::Beside { run, .. } => [Some(run), None],
            Step::Card(slide) => {
                slide.settings.as_ref().map_or([None; 2], |it| [Some(&it.from), it.to.as_ref()])
            }
            _ => [None; 2],
        });
        let names: Vec<&String> = names.flatten().collect();
        let text = format!(
            "{:?}",
            Vec::from_iter(
                run.steps
                    .iter()
                    .filter(|step| step.only_tells() && !matches!(step, Step::Expect(_)))
            )
        );
        let is_read = |name: &str| {
            ['/', '@'].iter().any(|mark| text.contains(&format!("{}{mark}", name.escape_debug())))
        };
        let others = scene
            .named_runs(index)
            .into_iter()
            .filter(|(name, _)| names.iter().any(|it| it == name) || is_read(name));
        shown.extend(others.map(|(_, other)| other).chain([index]));
    }
    shown.into_iter().collect()
}
