//! Settings anywhere in JSON or YAML: Ambari's, Cloudera Manager's, EMR's, Dataproc's, Compose's.

use yarnscope_core::error::Result;

use super::{Place, Reader, vendor::Layer, xml};
use crate::config::{MONITOR_KEY, PREFIX, element::Element, settings::java_trim};

impl Reader<'_> {
    pub(super) fn add_tree(
        &mut self,
        element: &Element,
        place: Place,
        may_embed: bool,
    ) -> Result<()> {
        let child = |names: &[&str]| names.iter().find_map(|name| element.child(name));
        let pair = child(&["name", "key"]).zip(element.child("value"));
        let value = pair.map_or(element, |(_, value)| value);
        let (text, whole) = (value.text.trim_start(), place(value.byte));
        if child(&["Classification", "classification"]).is_some() {
            self.layer = Some(Layer::Emr);
        }
        if let Some(version) = child(&["imageVersion", "image_version"]) {
            self.note_dataproc_image(&version.text);
        }
        if may_embed && text.starts_with('<') && text.contains("<property") {
            // Cloudera Manager keeps the scheduler's XML in one string, safety valves without a root.
            match xml::parse(text) {
                Ok((embedded, _)) => self.add_xml(&embedded, &|_| whole),
                Err(malformed) if text.contains(PREFIX) => {
                    return Err(self.refusal(malformed, &|_| whole));
                }
                Err(_) => {}
            }
        } else if let Some((name, _)) = pair {
            let is_final =
                ["final", "isFinal"].iter().any(|flag| element.text_of(flag) == Some("true"));
            let key = key_of_cloudera(&name.text).unwrap_or_else(|| java_trim(&name.text).into());
            self.add(&key, &value.text, place(name.byte), is_final);
        } else if element.children.is_empty() {
            let is_key = element.name.contains('.') || element.name.contains("_CONF_");
            let holds_lines =
                ["capacity-scheduler", "environment", "env"].contains(&&*element.name);
            if may_embed && text.starts_with(['[', '{']) && text.contains("lassification") {
                let embedded =
                    Element::from_json(text).map_err(|it| self.refusal(it, &|_| whole))?;
                self.add_tree(&embedded, &|_| whole, false)?;
            } else if is_key {
                self.add(java_trim(&element.name), &element.text, whole, false);
            } else if text.contains('=') && (holds_lines || text.starts_with(PREFIX)) {
                self.add_lines(text, &|_| whole);
            }
        // Ambari keeps flags such as `final` there, under the properties' own names.
        } else if element.name != "properties_attributes" {
            for child in &element.children {
                self.add_tree(child, place, may_embed)?;
            }
        }
        Ok(())
    }
}

/// Cloudera Manager has its own names for these.
fn key_of_cloudera(name: &str) -> Option<String> {
    if let Some(size) = name.strip_prefix("yarn_scheduler_")
        && size.contains("imum_allocation_")
    {
        return Some(format!("yarn.scheduler.{}", size.replace('_', "-")));
    }
    (name == "yarn_resourcemanager_scheduler_monitor_enable").then(|| MONITOR_KEY.into())
}
