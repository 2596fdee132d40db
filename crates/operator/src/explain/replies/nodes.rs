//! Replies of `/nodes` and `/metrics`.

use yarnscope_words::Language;

use crate::{
    config::Element,
    explain::{Explanation, census::Census},
    snapshot::{Resource, Resources, count, metrics_in, nodes_in, printable},
};

pub fn explain(document: &Element, language: Language) -> Option<Explanation> {
    let census = of_metrics(document).or_else(|| of_nodes(document))?;
    Some(Explanation { findings: census.findings(language), ..Explanation::default() })
}

fn of_metrics(document: &Element) -> Option<Census> {
    let metrics = metrics_in(document)?;
    Some(Census {
        running: count(metrics, "activeNodes")?,
        unhealthy: count(metrics, "unhealthyNodes").unwrap_or(0),
        lost: count(metrics, "lostNodes").unwrap_or(0),
        free_mb: count(metrics, "availableMB"),
        used_mb: count(metrics, "allocatedMB"),
        pending_mb: count(metrics, "pendingMB"),
        ..Census::default()
    })
}

fn of_nodes(document: &Element) -> Option<Census> {
    let nodes = nodes_in(document)?;
    let mut census = Census::default();
    for node in nodes {
        let amount = |memory, vcores| {
            Resources::of_memory(count(node, memory).unwrap_or(0))
                .with(Resource::Vcores, count(node, vcores).unwrap_or(0))
        };
        match node.text_of("state") {
            Some("RUNNING") | None => {
                let free = amount("availMemoryMB", "availableVirtualCores");
                let sum = || &free + &amount("usedMemoryMB", "usedVirtualCores");
                census
                    .nodes
                    .push((Resources::read(node, "totalResource").unwrap_or_else(sum), free));
                census.running += 1;
            }
            Some("UNHEALTHY") => {
                census.unhealthy += 1;
                census.health = census.health.or(printable(node, "healthReport"));
            }
            Some("LOST") => census.lost += 1,
            Some(_) => {}
        }
    }
    Some(census)
}
