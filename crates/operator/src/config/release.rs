//! Settings that mean something else in Hadoop 3.3, in a file that does not say which release it is for.

use yarnscope_core::scene::{QueueSetting, Release, Run};

use super::{PREFIX, notes::Kind, settings::Settings};

/// The keys that give every leaf a value, which came with 3.4.
fn keys_for_every_leaf() -> impl Iterator<Item = (QueueSetting, String)> {
    QueueSetting::ALL
        .iter()
        .filter_map(|it| Some((*it, format!("{PREFIX}{}", it.row().for_every_leaf?))))
}

/// Takes away what the release does not know, before the queues are read.
pub fn drop_unknown(settings: &mut Settings, release: Option<Release>) {
    for (_, key) in keys_for_every_leaf().filter(|_| release == Some(Release::V3_3)) {
        let why = say!("release-hadoop-3-3-only");
        settings.explain(Kind::Unheeded, &key, why);
        settings.remove(&key);
    }
}

pub fn note_differences(settings: &mut Settings, run: &Run) {
    if !run.may_be_hadoop_3_3() {
        return;
    }
    for (setting, key) in keys_for_every_leaf() {
        if settings.written(&key).is_some_and(|value| value.parse().ok() != setting.row().default) {
            settings.explain(Kind::Release, &key, say!("release-3-3-ignores"));
        }
    }
    for (path, _) in
        run.queues_by_path().iter().filter(|(_, queue)| queue.user_limit_factor == Some(-1.0))
    {
        if let Some(byte) = settings.byte_of(&format!("{PREFIX}{path}.user-limit-factor")) {
            let why = say!("release-3-3-1");
            settings.notes.explain(Kind::Release, "user-limit-factor", why, byte);
        }
    }
}
