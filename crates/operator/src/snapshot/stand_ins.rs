//! Without a reply of `/apps`: apps that hold what the users in a reply of `/scheduler` hold.

use super::{ByLabel, Live, Resources, Usage, apps::LiveApp};

const MOST_APPS_OF_A_USER: i64 = 1_000;

impl Live {
    pub(super) fn stand_ins(&self, step_mb: i64) -> Vec<LiveApp> {
        let mut all = Vec::new();
        for leaf in self.leaves() {
            for user in &leaf.users {
                all.extend(holding(&leaf.path, &user.name, &user.usage, user.active_apps, step_mb));
            }
            if leaf.users.is_empty() {
                all.extend(holding(&leaf.path, "others", &leaf.usage, 1, step_mb));
            }
        }
        all
    }
}

/// Equal apps, the first of which also has what does not divide.
fn holding(
    path: &str,
    user: &str,
    usage: &ByLabel<Usage>,
    apps: i64,
    step_mb: i64,
) -> Vec<LiveApp> {
    let am_mb = |usage: &Usage| usage.am_used.as_ref().map_or(0, Resources::memory_mb);
    let held = || usage.iter().filter(|(_, it)| it.used.memory_mb() > 0);
    let Some((am_label, of_ams)) = held().max_by_key(|(_, it)| am_mb(it)) else {
        return Vec::new();
    };
    let apps = apps.clamp(1, MOST_APPS_OF_A_USER);
    let am = of_ams.am_used.clone().unwrap_or_default().map(|all| all / apps);
    // A user's AMs may be counted before they have containers.
    let apps = apps.min(of_ams.used.memory_mb() / am.memory_mb().max(step_mb)).max(1);
    let share = |all: &Resources, number: i64| {
        let each = all.map(|it| it / apps);
        let each = each.clone().with(super::Resource::Memory, each.memory_mb() / step_mb * step_mb);
        if number == 1 { all - &each.map(|it| it * (apps - 1)) } else { each }
    };
    let app = |number| LiveApp {
        id: format!("{user}-in-{}-{number}", path.trim_start_matches("root.")),
        user: user.into(),
        queue: path.into(),
        am_size: Some(am.clone()),
        am_label: Some(am_label.clone()).filter(|label| !label.is_empty()),
        used: held().map(|(label, it)| (label.clone(), share(&it.used, number))).collect(),
        ..LiveApp::default()
    };
    (1..=apps).map(app).collect()
}
