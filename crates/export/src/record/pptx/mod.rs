//! A PowerPoint file with one slide a beat, and the speaker's notes.

mod package;
mod parts;

use std::{fs::File, io};

use yarnscope_core::error::Result;
use yarnscope_film::{
    frame::Frame,
    story::{Beat, Story},
};
use yarnscope_host::output::{self, Written};

use self::package::{Link, Package};
use super::{
    Phase, Progress, Request,
    camera::Camera,
    draft::{Draft, cannot_write},
    marks,
    pixels::RgbPixels,
};

const DRAFT_NAME: &str = "slides.pptx";
/// The longer side of a 16:9 slide, 13⅓ inches, and the least that PowerPoint opens.
const LONG_SIDE_EMU: u64 = 12_192_000;
const LEAST_SIDE_EMU: u64 = 914_400;

pub fn write(story: &Story, request: &Request, progress: &Progress) -> Result<Written> {
    let failed = |cause| cannot_write(&request.path, cause);
    let language = request.look.language;
    let beats = &story.timeline(language).beats[request.beats_in(story)?];
    output::check(&request.path)?;
    let draft = Draft::beside(&request.path)?;
    let mut camera = Camera::new(story, request, progress)?;
    progress.start(Phase::Drawing, beats.len() as u64);

    let long_px = u64::from(request.size_px[0].max(request.size_px[1]));
    let size =
        request.size_px.map(|side| (LONG_SIDE_EMU * u64::from(side) / long_px).max(LEAST_SIDE_EMU));
    let package = Package::new(File::create(draft.path_of(DRAFT_NAME)).map_err(failed)?);
    let mut deck = Deck { package, size, slide_count: 0 };
    let mut pixels = RgbPixels::new(request.size_px);
    for beat in beats {
        let frame = camera.frame_at(beat.rest_s);
        let description = words_in(&frame);
        camera.snap(frame, &mut pixels)?;
        deck.add_slide(beat, &description, &pixels).map_err(failed)?;
    }
    deck.finish(&marks::title(story, language), language.code()).map_err(failed)?;
    progress.check()?;
    draft.publish(&[(DRAFT_NAME.into(), request.path.clone())])
}

/// For those who cannot see the picture.
fn words_in(frame: &Frame) -> String {
    let words =
        frame.labels().filter(|label| !label.colour.is_clear()).map(|label| label.run.text.trim());
    words.collect::<Vec<_>>().join(" ")
}

struct Deck {
    package: Package,
    size: [u64; 2],
    slide_count: usize,
}

fn path_of(kind: &str, number: usize) -> String {
    let plural = if kind == "theme" { "" } else { "s" };
    format!("{kind}{plural}/{kind}{number}.xml")
}

/// From one numbered part to another.
fn link(kind: &'static str, number: usize) -> Link {
    (kind, format!("../{}", path_of(kind, number)))
}

impl Deck {
    fn add(&mut self, kind: &str, number: usize, xml: &str, links: &[Link]) -> io::Result<()> {
        let family =
            if kind == "theme" { "officedocument" } else { "officedocument.presentationml" };
        let path = format!("ppt/{}", path_of(kind, number));
        self.package.add_part(&path, &format!("{family}.{kind}"), xml, links)
    }

    fn add_slide(&mut self, beat: &Beat, description: &str, pixels: &RgbPixels) -> io::Result<()> {
        self.slide_count += 1;
        let (number, image) = (self.slide_count, format!("media/image{}.png", self.slide_count));
        self.package
            .add_png(&format!("ppt/{image}"), &pixels.to_png(png::Compression::Balanced)?)?;
        let links =
            [("image", format!("../{image}")), link("slideLayout", 1), link("notesSlide", number)];
        self.add("slide", number, &parts::slide(&beat.caption, description, self.size), &links)?;
        let links = [link("notesMaster", 1), link("slide", number)];
        self.add("notesSlide", number, &parts::notes(&beat.notes), &links)
    }

    fn finish(mut self, title: &str, language: &str) -> io::Result<()> {
        let links = [link("slideLayout", 1), link("theme", 1)];
        self.add("slideMaster", 1, &parts::slide_master(self.size), &links)?;
        self.add("slideLayout", 1, &parts::slide_layout(), &[link("slideMaster", 1)])?;
        self.add("notesMaster", 1, &parts::notes_master(self.size), &[link("theme", 2)])?;
        // PowerPoint wants a theme for each master.
        (1..=2).try_for_each(|number| self.add("theme", number, parts::THEME, &[]))?;

        let shared = ["slideMaster", "notesMaster", "theme"].map(|kind| (kind, path_of(kind, 1)));
        let slides = (1..=self.slide_count).map(|number| ("slide", path_of("slide", number)));
        let settings = parts::settings();
        for (kind, xml) in &settings {
            self.package.add_part(
                &format!("ppt/{kind}.xml"),
                &format!("officedocument.presentationml.{kind}"),
                xml,
                &[],
            )?;
        }
        let settings = settings.map(|(kind, _)| (kind, format!("{kind}.xml")));
        let links: Vec<Link> = shared.into_iter().chain(slides).chain(settings).collect();
        let (main, properties) = ("ppt/presentation.xml", "docProps/core.xml");
        let xml = parts::presentation(self.slide_count, self.size);
        self.package.add_part(
            main,
            "officedocument.presentationml.presentation.main",
            &xml,
            &links,
        )?;
        self.package.add_part(
            properties,
            "package.core-properties",
            &parts::properties(title, language),
            &[],
        )?;
        self.package.finish(&[
            ("officeDocument", main.into()),
            ("metadata/core-properties", properties.into()),
        ])
    }
}
