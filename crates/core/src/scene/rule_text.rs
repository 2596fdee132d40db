//! Placement rules as Hadoop writes them: `queue-mappings`, and JSON.

use serde_json::{Value, json};

use super::{Otherwise, Rule, Then, When};

impl Rule {
    /// Reads `u:USER:QUEUE,g:GROUP:QUEUE`.
    pub fn from_mappings(text: &str) -> Result<Vec<Self>, String> {
        let entries = text.split(',').map(str::trim).filter(|entry| !entry.is_empty());
        let rule = |entry: &str| {
            let (when, path) = match entry.split(':').map(str::trim).collect::<Vec<_>>()[..] {
                ["u", "%user", path] if !path.is_empty() => (When::Anyone, path),
                ["u", user, path] if !user.is_empty() && !path.is_empty() => {
                    (When::User(user.into()), path)
                }
                ["g", group, path] if !group.is_empty() && !path.is_empty() => {
                    (When::Group(group.into()), path)
                }
                _ => return Err(say!("rule-text-neither-u-user", entry)),
            };
            Ok(Self {
                when,
                then: Then::Queue(path.into()),
                create: true,
                otherwise: Otherwise::Default,
            })
        };
        entries.map(rule).collect()
    }

    /// `None` for a rule that only JSON can say.
    pub fn to_mapping(&self) -> Option<String> {
        let Self { when, then: Then::Queue(path), create: true, otherwise: Otherwise::Default } =
            self
        else {
            return None;
        };
        let (kind, name) = match when {
            When::Anyone => ("u", "%user"),
            When::User(user) => ("u", &**user),
            When::Group(group) => ("g", &**group),
            When::App(_) => return None,
        };
        let is_plain = !name.contains([':', ',']) && !path.contains([':', ',']);
        is_plain.then(|| format!("{kind}:{name}:{path}"))
    }

    /// Reads the value of `mapping-rule-json`.
    pub fn from_json(text: &str) -> Result<Vec<Self>, String> {
        let all: Value =
            serde_json::from_str(text).map_err(|cause| say!("rule-text-not-valid-json", cause))?;
        let rules = all["rules"].as_array().ok_or(said!("rule-text-no-list-rules"))?;
        let rule = |(rule, number)| {
            from_value(rule).map_err(|cause| say!("rule-text-rule", number, cause))
        };
        rules.iter().zip(1..).map(rule).collect()
    }

    pub fn to_json(rules: &[Self]) -> String {
        json!({"rules": Value::from_iter(rules.iter().map(to_value))}).to_string()
    }
}

fn from_value(rule: &Value) -> Result<Rule, String> {
    let text = |field: &str| rule[field].as_str().ok_or_else(|| say!("rule-text-no", field));
    let when = match (text("type")?, text("matches")?) {
        ("user", "*") => When::Anyone,
        ("user", user) => When::User(user.into()),
        ("group", "*") => return Err(say!("rule-text-cannot-match-groups")),
        ("group", group) => When::Group(group.into()),
        ("application", app) => When::App(app.into()),
        (other, _) => return Err(say!("rule-text-unknown-type", other)),
    };
    let below_parent = |rest: &str| {
        Then::Queue(text("parentQueue").map_or(rest.into(), |parent| format!("{parent}.{rest}")))
    };
    let then = match text("policy")? {
        "defaultQueue" => Then::Default,
        "reject" => Then::Reject,
        "setDefaultQueue" => Then::SetDefault(text("value")?.into()),
        "specified" => Then::Queue("%specified".into()),
        "custom" => Then::Queue(text("customPlacement")?.into()),
        "user" => below_parent("%user"),
        "applicationName" => below_parent("%application"),
        "primaryGroup" => below_parent("%primary_group"),
        "secondaryGroup" => below_parent("%secondary_group"),
        "primaryGroupUser" => below_parent("%primary_group.%user"),
        "secondaryGroupUser" => below_parent("%secondary_group.%user"),
        other => return Err(say!("rule-text-unknown-policy", other)),
    };
    let otherwise = match text("fallbackResult").unwrap_or("skip") {
        "skip" => Otherwise::Skip,
        "placeDefault" => Otherwise::Default,
        "reject" => Otherwise::Reject,
        other => return Err(say!("rule-text-unknown-fallbackresult", other)),
    };
    let create = rule["create"] != false && rule["create"] != "false";
    Ok(Rule { when, then, create, otherwise })
}

fn to_value(rule: &Rule) -> Value {
    let (kind, matches) = match &rule.when {
        When::Anyone => ("user", "*"),
        When::User(user) => ("user", &**user),
        When::Group(group) => ("group", &**group),
        When::App(app) => ("application", &**app),
    };
    let mut value = match &rule.then {
        Then::Queue(path) => json!({"policy": "custom", "customPlacement": path}),
        Then::Default => json!({"policy": "defaultQueue"}),
        Then::Reject => json!({"policy": "reject"}),
        Then::SetDefault(path) => json!({"policy": "setDefaultQueue", "value": path}),
    };
    (value["type"], value["matches"], value["create"]) =
        (kind.into(), matches.into(), rule.create.into());
    value["fallbackResult"] = match rule.otherwise {
        Otherwise::Skip => "skip",
        Otherwise::Default => "placeDefault",
        Otherwise::Reject => "reject",
    }
    .into();
    value
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rules_come_back_from_both_texts_as_they_were() {
        let mappings = "u:%user:root.users.%user,g:ops:prod";
        let rules = Rule::from_mappings(mappings).unwrap();
        assert_eq!(
            rules.iter().filter_map(Rule::to_mapping).collect::<Vec<_>>().join(","),
            mappings
        );
        assert_eq!(Rule::from_json(&Rule::to_json(&rules)), Ok(rules));
    }

    #[test]
    fn a_policy_becomes_a_path_below_its_parent() {
        let json = r#"{"rules": [{"type": "user", "matches": "*", "policy": "primaryGroupUser",
            "parentQueue": "root.teams", "create": false}]}"#;
        let then = Then::Queue("root.teams.%primary_group.%user".into());
        let rule = Rule { when: When::Anyone, then, create: false, otherwise: Otherwise::Skip };
        assert_eq!(Rule::from_json(json), Ok(vec![rule]));
        let broken = Rule::from_json(&json.replace("primaryGroupUser", "custom"));
        assert_eq!(broken, Err("rule 1 has no `customPlacement`".into()));
    }
}
