//! Puts like functions side by side. Generic code makes thousands of near copies, and gzip looks
//! back only 32 kB for them.

use std::{convert::Infallible, error::Error};

use wasm_encoder::{
    CodeSection, FunctionSection, Module,
    reencode::{self, Reencode},
};
use wasmparser::{CodeSectionReader, FunctionSectionReader, Parser, Payload, TypeRef};

use crate::likeness;

struct Order {
    imported: u32,
    /// The module's own functions, by their old places.
    sorted: Vec<usize>,
    new_places: Vec<u32>,
}

pub fn alike_together(wasm: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    let (mut imported, mut bodies) = (0, Vec::new());
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    imported += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::CodeSectionEntry(body) => bodies.push(body.as_bytes()),
            _ => {}
        }
    }
    let sorted = likeness::chain(&bodies);
    let mut new_places = vec![0; sorted.len()];
    (0..).zip(&sorted).for_each(|(new, &old)| new_places[old] = new);
    let mut module = Module::new();
    Order { imported, sorted, new_places }.parse_core_module(&mut module, Parser::new(0), wasm)?;
    let wasm = module.finish();
    wasmparser::validate(&wasm)?;
    Ok(wasm)
}

impl Reencode for Order {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, reencode::Error> {
        let own = old.checked_sub(self.imported);
        Ok(own.map_or(old, |own| self.imported + self.new_places[own as usize]))
    }

    fn parse_function_section(
        &mut self,
        functions: &mut FunctionSection,
        section: FunctionSectionReader<'_>,
    ) -> Result<(), reencode::Error> {
        let types: Vec<u32> = section.into_iter().collect::<Result<_, _>>()?;
        for &old in &self.sorted {
            functions.function(types[old]);
        }
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        code: &mut CodeSection,
        section: CodeSectionReader<'_>,
    ) -> Result<(), reencode::Error> {
        let bodies: Vec<_> = section.into_iter().collect::<Result<_, _>>()?;
        for old in self.sorted.clone() {
            self.parse_function_body(code, bodies[old].clone())?;
        }
        Ok(())
    }
}
