//! An Office Open XML package: a zip of parts, each with a content type and links to others.

use std::{
    fs::File,
    io::{self, BufWriter, Write},
};

use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

pub const SCHEMAS: &str = "http://schemas.openxmlformats.org";
const DECLARATION: &str = r#"<?xml version="1.0" encoding="UTF-8" standalone="yes"?>"#;

/// A link's kind and the part that it leads to. The first of a part's links is `rId1`.
pub type Link = (&'static str, String);

pub struct Package {
    zip: ZipWriter<BufWriter<File>>,
    content_types: String,
}

impl Package {
    pub fn new(file: File) -> Self {
        Self { zip: ZipWriter::new(BufWriter::new(file)), content_types: String::new() }
    }

    fn add_xml(&mut self, path: &str, xml: &str) -> io::Result<()> {
        self.zip.start_file(path, SimpleFileOptions::default())?;
        write!(self.zip, "{DECLARATION}\n{xml}")
    }

    /// `kind` is what follows the vendor in the part's content type.
    pub fn add_part(
        &mut self,
        path: &str,
        kind: &str,
        xml: &str,
        links: &[Link],
    ) -> io::Result<()> {
        self.content_types += &format!(
            r#"<Override PartName="/{path}" ContentType="application/vnd.openxmlformats-{kind}+xml"/>"#
        );
        self.add_xml(path, xml)?;
        match path.rsplit_once('/') {
            Some((folder, name)) if !links.is_empty() => {
                self.add_links(&format!("{folder}/_rels/{name}.rels"), links)
            }
            _ => Ok(()),
        }
    }

    pub fn add_png(&mut self, path: &str, png: &[u8]) -> io::Result<()> {
        let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        self.zip.start_file(path, stored)?;
        self.zip.write_all(png)
    }

    fn add_links(&mut self, path: &str, links: &[Link]) -> io::Result<()> {
        let link = |(number, (kind, target)): (u32, &Link)| {
            let family = if kind.starts_with("metadata/") { "package" } else { "officeDocument" };
            let kind = format!("{SCHEMAS}/{family}/2006/relationships/{kind}");
            format!(r#"<Relationship Id="rId{number}" Type="{kind}" Target="{target}"/>"#)
        };
        let links: String = (1..).zip(links).map(link).collect();
        let namespace = format!("{SCHEMAS}/package/2006/relationships");
        self.add_xml(
            path,
            &format!(r#"<Relationships xmlns="{namespace}">{links}</Relationships>"#),
        )
    }

    /// `links` are the package's own.
    pub fn finish(mut self, links: &[Link]) -> io::Result<()> {
        self.add_links("_rels/.rels", links)?;
        let types = format!(
            r#"<Types xmlns="{SCHEMAS}/package/2006/content-types">
            <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
            <Default Extension="xml" ContentType="application/xml"/>
            <Default Extension="png" ContentType="image/png"/>{}</Types>"#,
            self.content_types
        );
        self.add_xml("[Content_Types].xml", &types)?;
        self.zip.finish()?.flush()
    }
}
