//! A run's settings as `capacity-scheduler.xml`.

use quick_xml::escape::escape;
use yarnscope_core::{properties::scheduler_properties, scene::Run};

/// The run's `capacity-scheduler.xml`.
pub fn to_xml(run: &Run) -> String {
    let comment = "Written by yarnscope: queues, limits, labels and placement rules, without ACLs.";
    properties_xml(&scheduler_properties(run), comment)
}

pub fn properties_xml(properties: &[(String, String)], comment: &'static str) -> String {
    let property = |(name, value): &(String, String)| {
        let (name, value) = (escape(name), escape(value));
        format!(
            "  <property>\n    <name>{name}</name>\n    <value>{value}</value>\n  </property>\n"
        )
    };
    let properties: String = properties.iter().map(property).collect();
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
         <!-- {comment} -->\n\
         <configuration>\n{properties}</configuration>\n"
    )
}
