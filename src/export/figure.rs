//! A light figure: the element, with a picture inside that shows until a reader wants the live chart.

use crate::present::palette::Theme;

/// The widths that the pictures are drawn for: a phone's column, and the least that has the table's full width.
pub const WIDTHS: [u32; 2] = [343, 660];

/// Sites style any `svg`, so what the geometry needs is important.
const LAYOUT: &str = ":where(exclusive-time:not([hidden])){display:block;margin-block:1em}\
    &{container-type:inline-size;overflow:hidden;cursor:pointer;direction:ltr;font-weight:400;letter-spacing:0}\
    & svg[role]{display:block;box-sizing:border-box;width:100%!important;max-width:none!important;\
    height:var(--height)!important;padding:0 17px 0 var(--left);overflow:visible!important;\
    font-family:var(--exclusive-time-font,Inter,system-ui,Segoe UI,sans-serif)}\
    & svg[role] defs+g{translate:calc(-1*var(--left))}\
    & svg svg{height:1px!important;max-width:none!important;overflow:visible!important}\
    & path{vector-effect:non-scaling-stroke}\
    & svg[display]{display:none}\
    @container (max-width:645px){& svg[role]{display:none}& svg[display]{display:block}}";

/// It is one line, and has no character that Markdown or a template engine would act on in a user's text.
pub fn figure(attributes: &[[String; 2]], pictures: Option<([String; 2], Theme)>) -> String {
    let inert = |text: &str| text.replace('{', "&#123;").replace('}', "&#125;");
    let mut html = String::from("<exclusive-time");
    // Of two attributes of one name, HTML takes the first and a block the last.
    let is_last = |at: usize| attributes[at + 1..].iter().all(|later| later[0] != attributes[at][0]);
    for [name, value] in (0..attributes.len()).filter(|&at| is_last(at)).map(|at| &attributes[at]) {
        html += &format!(" {name}=\"{}\"", inert(&value.chars().map(in_attribute).collect::<String>()));
    }
    let Some(([narrow, wide], theme)) = pictures else { return html + "></exclusive-time>" };
    let pictures = inert(&(wide + &narrow.replacen("<svg", r#"<svg display="none""#, 1)).replace('\n', ""));
    let class = format!("exclusive-time-picture-{}", ["auto", "light", "dark"][theme as usize]);
    let scope = format!(".{class}");
    // Paper is printed white, so a printed picture stays light.
    let condition = if theme == Theme::Auto { "(color:rgb(from currentColor r g b))" } else { "(color:red)" };
    let colours = format!("@media screen{{@supports {condition}{{{}}} }}", theme.rules_for_page(&scope, &pictures));
    let style = (LAYOUT.replace('&', &scope) + &colours).replace("}}", "} }");
    format!(
        r#"{html}><div class="{class}" role="group" aria-label="Call chart" tabindex="0" data-search-exclude><style>{style}</style>{pictures}</div></exclusive-time>"#
    )
}

/// A log keeps every character, and its lines.
fn in_attribute(c: char) -> String {
    if c.is_ascii_control() || "<>&\"".contains(c) { format!("&#{};", c as u32) } else { c.into() }
}
