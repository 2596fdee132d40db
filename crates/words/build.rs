//! Makes a `Language` of each catalogue, and a list of the messages for the compiler to check against.
#![allow(clippy::disallowed_methods, reason = "it runs on the machine that builds")]

use fluent_syntax::ast::Resource;
use std::{
    collections::{BTreeMap, BTreeSet},
    env, fs,
    path::{Path, PathBuf},
};

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};

fn main() {
    println!("cargo::rerun-if-changed=catalogues");
    let folder = Path::new(&env::var_os("CARGO_MANIFEST_DIR").unwrap()).join("catalogues");
    let files = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let code = |path: PathBuf| Some(path.file_name()?.to_str()?.strip_suffix(".ftl")?.to_owned());
    let mut codes: Vec<String> = files.filter_map(code).collect();
    codes.sort_by_key(|code| (code != "en", code.clone()));

    let mut messages: BTreeMap<String, (BTreeSet<String>, Vec<String>)> = BTreeMap::new();
    for (language, code) in codes.iter().enumerate() {
        let text = fs::read_to_string(folder.join(format!("{code}.ftl"))).unwrap();
        let catalogue =
            fluent_syntax::parser::parse_runtime(text.as_str()).unwrap_or_else(|(_, errors)| {
                panic!(
                    "{code}.ftl:{}: {}",
                    text[..errors[0].pos.start].matches('\n').count() + 1,
                    errors[0]
                )
            });
        for entry in catalogue.body {
            let Entry::Message(message) = &entry else { continue };
            let (variables, sources) = messages
                .entry(message.id.name.into())
                .or_insert_with(|| (BTreeSet::new(), vec![String::new(); codes.len()]));
            assert!(sources[language].is_empty(), "{code}.ftl has {} twice", message.id.name);
            message.value.iter().for_each(|pattern| gather_variables(pattern, variables));
            let source =
                fluent_syntax::serializer::serialize(&Resource { body: vec![entry.clone()] });
            sources[language] = source[message.id.name.len()..].trim_end().into();
        }
    }

    let variants = Vec::from_iter(codes.iter().map(|code| code[..1].to_uppercase() + &code[1..]));
    let list =
        |item: &dyn Fn(&String) -> String, all: &[String]| String::from_iter(all.iter().map(item));
    let (count, names) = (codes.len(), variants.join(", "));
    let all = list(&|name| format!("Self::{name},"), &variants);
    let messages = String::from_iter(messages.iter().map(|(id, (variables, sources))| {
        format!(
            "Message {{ id: {id:?}, variables: &{:?}, sources: &{sources:?} }},\n",
            Vec::from_iter(variables)
        )
    }));
    let code = format!(
        "#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub enum Language {{ #[default] {names} }}
        impl Language {{
            pub const COUNT: usize = {count};
            pub const ALL: [Self; {count}] = [{all}];
            pub const CODES: [&'static str; {count}] = {codes:?};
        }}
        
        /// By id. Each is found while compiling, so a program holds only the messages that it names.
        const MESSAGES: &[Message] = &[{messages}];"
    );
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap()).join("catalogues.rs"), code).unwrap();
}

fn gather_variables(pattern: &Pattern<&str>, variables: &mut BTreeSet<String>) {
    for element in &pattern.elements {
        let PatternElement::Placeable { expression } = element else { continue };
        let (Expression::Inline(inline) | Expression::Select { selector: inline, .. }) = expression;
        if let InlineExpression::VariableReference { id } = inline {
            variables.insert(id.name.into());
        }
        if let Expression::Select { variants, .. } = expression {
            variants.iter().for_each(|variant| gather_variables(&variant.value, variables));
        }
    }
}
