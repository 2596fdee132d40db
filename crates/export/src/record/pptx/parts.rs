//! The XML of a presentation's parts. Lengths are in EMU, of which a point has 12,700.

use super::package::SCHEMAS;

/// A notes page is 7.5 by 10 inches.
const NOTES_PAGE: [u64; 2] = [6_858_000, 9_144_000];
const NOTES_MARGIN: u64 = 685_800;
const COLOUR_MAP: &str = r#"<p:clrMap bg1="lt1" tx1="dk1" bg2="lt2" tx2="dk2" accent1="accent1"
    accent2="accent2" accent3="accent3" accent4="accent4" accent5="accent5" accent6="accent6"
    hlink="hlink" folHlink="folHlink"/>"#;
/// Masters and layouts are numbered from here, and slides from the next.
const FIRST_MASTER_ID: u32 = 1 << 31;
const FIRST_SLIDE_ID: usize = 256;

pub const THEME: &str = include_str!("theme.xml");

/// XML cannot hold most control characters, even escaped.
fn escaped(text: &str) -> String {
    let is_illegal = |mark: char| mark.is_control() || matches!(mark, '\u{FFFE}' | '\u{FFFF}');
    quick_xml::escape::escape(text.replace(is_illegal, " ")).into_owned()
}

fn root(element: &str, inside: &str) -> String {
    format!(
        r#"<p:{element} xmlns:a="{SCHEMAS}/drawingml/2006/main" xmlns:p="{SCHEMAS}/presentationml/2006/main"
        xmlns:r="{SCHEMAS}/officeDocument/2006/relationships">{inside}</p:{element}>"#
    )
}

fn shape_tree(shapes: &str) -> String {
    format!(
        r#"<p:cSld><p:spTree><p:nvGrpSpPr><p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr>
        <p:grpSpPr/>{shapes}</p:spTree></p:cSld>"#
    )
}

fn place([x, y]: [u64; 2], [width, height]: [u64; 2]) -> String {
    format!(
        r#"<a:xfrm><a:off x="{x}" y="{y}"/><a:ext cx="{width}" cy="{height}"/></a:xfrm>
        <a:prstGeom prst="rect"><a:avLst/></a:prstGeom>"#
    )
}

/// With an empty `place` it takes its master's. Its number is its index plus two.
fn placeholder(kind: &str, index: u32, place: &str, text: Option<&str>) -> String {
    let paragraph = |line| format!("<a:p><a:r><a:t>{}</a:t></a:r></a:p>", escaped(line));
    let body = text.map_or(String::new(), |text| {
        let paragraphs: String = text.split('\n').map(paragraph).collect();
        format!("<p:txBody><a:bodyPr/><a:lstStyle/>{paragraphs}</p:txBody>")
    });
    format!(
        r#"<p:sp><p:nvSpPr><p:cNvPr id="{}" name="{kind}"/><p:cNvSpPr/><p:nvPr><p:ph type="{kind}" idx="{index}"/></p:nvPr>
        </p:nvSpPr><p:spPr>{place}</p:spPr>{body}</p:sp>"#,
        index + 2
    )
}

/// Its links are the slide master, the notes master, the theme, and then the slides.
pub fn presentation(slide_count: usize, [width, height]: [u64; 2]) -> String {
    let slide =
        |index| format!(r#"<p:sldId id="{}" r:id="rId{}"/>"#, FIRST_SLIDE_ID + index, index + 4);
    let slides: String = (0..slide_count).map(slide).collect();
    let [notes_width, notes_height] = NOTES_PAGE;
    let inside = format!(
        r#"<p:sldMasterIdLst><p:sldMasterId id="{FIRST_MASTER_ID}" r:id="rId1"/></p:sldMasterIdLst>
        <p:notesMasterIdLst><p:notesMasterId r:id="rId2"/></p:notesMasterIdLst><p:sldIdLst>{slides}</p:sldIdLst>
        <p:sldSz cx="{width}" cy="{height}"/><p:notesSz cx="{notes_width}" cy="{notes_height}"/>"#
    );
    root("presentation", &inside)
}

/// The kind and the XML of the parts that every presentation must have, though they may set nothing.
pub fn settings() -> [(&'static str, String); 3] {
    let styles = format!(
        r#"<a:tblStyleLst xmlns:a="{SCHEMAS}/drawingml/2006/main" def="{{5C22544A-7EE6-4342-B048-85BDC9FD1C3A}}"/>"#
    );
    [
        ("presProps", root("presentationPr", "")),
        ("viewProps", root("viewPr", "")),
        ("tableStyles", styles),
    ]
}

/// Its first link is the layout.
pub fn slide_master(size: [u64; 2]) -> String {
    let shapes = shape_tree(&placeholder("title", 0, &place([0, 0], size), Some("")));
    let layout = format!(r#"<p:sldLayoutId id="{}" r:id="rId1"/>"#, FIRST_MASTER_ID + 1);
    root("sldMaster", &format!("{shapes}{COLOUR_MAP}<p:sldLayoutIdLst>{layout}</p:sldLayoutIdLst>"))
}

pub fn slide_layout() -> String {
    root("sldLayout", &shape_tree(&placeholder("title", 0, "", Some(""))))
}

/// The title lies under the picture, and names the slide in outlines. Its first link is the picture.
pub fn slide(title: &str, description: &str, size: [u64; 2]) -> String {
    let picture = format!(
        r#"<p:pic><p:nvPicPr><p:cNvPr id="3" name="stage" descr="{}"/><p:cNvPicPr/><p:nvPr/></p:nvPicPr>
        <p:blipFill><a:blip r:embed="rId1"/><a:stretch><a:fillRect/></a:stretch></p:blipFill><p:spPr>{}</p:spPr></p:pic>"#,
        escaped(description),
        place([0, 0], size)
    );
    root("sld", &shape_tree(&(placeholder("title", 0, "", Some(title)) + &picture)))
}

pub fn notes_master(slide_size: [u64; 2]) -> String {
    let [width, height] = NOTES_PAGE.map(|side| side - 2 * NOTES_MARGIN);
    let picture_width = width.min(height / 2 * slide_size[0] / slide_size[1]);
    let picture =
        place([NOTES_MARGIN; 2], [picture_width, picture_width * slide_size[1] / slide_size[0]]);
    let text = place([NOTES_MARGIN, NOTES_MARGIN + height / 2], [width, height / 2]);
    let shapes =
        placeholder("sldImg", 2, &picture, None) + &placeholder("body", 1, &text, Some(""));
    root("notesMaster", &(shape_tree(&shapes) + COLOUR_MAP))
}

pub fn notes(text: &str) -> String {
    let shapes = placeholder("sldImg", 2, "", None) + &placeholder("body", 1, "", Some(text));
    root("notes", &shape_tree(&shapes))
}

pub fn properties(title: &str, language: &str) -> String {
    format!(
        r#"<cp:coreProperties xmlns:cp="{SCHEMAS}/package/2006/metadata/core-properties"
        xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>{}</dc:title><dc:language>{language}</dc:language></cp:coreProperties>"#,
        escaped(title)
    )
}
