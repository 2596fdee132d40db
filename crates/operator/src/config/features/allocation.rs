//! A queue's own maximum allocation.

use yarnscope_core::{
    error::Result,
    scene::{Capacity, Queue, Run, Topic, Unread},
};

use super::for_each_queue;
use crate::config::{PREFIX, notes::Kind, settings::Settings};

pub fn add(settings: &mut Settings, run: &mut Run) -> Result<()> {
    let most = [run.cluster.maximum_allocation_mb, run.cluster.maximum_allocation_vcores];
    let mut root = Queue::default();
    read(settings, "root", most, &mut root)?;
    for_each_queue("root", &mut run.queues, &mut |path, queue| read(settings, path, most, queue))?;
    for queue in &mut run.queues {
        queue.maximum_allocation_mb = queue.maximum_allocation_mb.or(root.maximum_allocation_mb);
        queue.maximum_allocation_vcores =
            queue.maximum_allocation_vcores.or(root.maximum_allocation_vcores);
    }
    Ok(())
}

/// `most` is the cluster's maximum, in MB and vcores.
fn read(settings: &mut Settings, path: &str, most: [u32; 2], queue: &mut Queue) -> Result<()> {
    let both_key = format!("{PREFIX}{path}.maximum-allocation");
    let mut has_others = false;
    let both = settings.take(&both_key, |text| parse(text, &mut has_others))?;
    if has_others {
        settings.leave_out(Topic::Resources, &both_key, "maximum-allocation");
    }
    let fields = [
        ("mb", &mut queue.maximum_allocation_mb),
        ("vcores", &mut queue.maximum_allocation_vcores),
    ];
    for (index, (unit, field)) in fields.into_iter().enumerate() {
        let own_key = format!("{both_key}-{unit}");
        let own = settings.take_whole::<i32>(&own_key)?.filter(|size| *size != -1);
        let (key, size) = both.map_or((&own_key, own), |both| (&both_key, Some(both[index])));
        let most = most[index];
        match size {
            // The rest still count, since the real cluster's maximum may be higher than ours.
            Some(size) if i64::from(size) > i64::from(most) => {
                let why = say!("allocation-above-clusters-unless", size, most, unit);
                settings.explain(Kind::Refused, key, why);
                settings.left_out.insert(key.clone(), Topic::MaximumAllocation);
            }
            size => *field = size,
        }
    }
    Ok(())
}

/// Reads `memory-mb=4Gi,vcores=2`.
fn parse(text: &str, has_others: &mut bool) -> Result<[i32; 2], Unread> {
    let is_modelled =
        |pair: &&str| ["memory", "vcores"].iter().any(|name| pair.trim().starts_with(name));
    *has_others = !text.split(',').all(|pair| is_modelled(&pair));
    let kept: Vec<&str> = text.split(',').filter(is_modelled).collect();
    let sizes: Option<(i32, i32)> = match format!("[{}]", kept.join(",")).parse() {
        Ok(Capacity::Absolute { memory_mb, vcores }) => {
            memory_mb.try_into().ok().zip(vcores.try_into().ok())
        }
        _ => None,
    };
    sizes.map(Into::into).ok_or(Unread::Refused(said!("allocation-resources-such-memory")))
}
