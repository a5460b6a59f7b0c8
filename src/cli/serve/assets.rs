//! The files of the page, which are inside the binary.

use impasse_show::render;

use super::response::media_type;

macro_rules! page {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("page/", $name)))),*] };
}

const PAGE: &[(&str, &str)] = page![
    "index.html",
    "icon.svg",
    "playground.css",
    "controls.js",
    "gallery.js",
    "main.js",
    "painter.js",
    "probe.js",
    "question.js",
    "server.js",
    "workbench.js",
    "views/game.js",
    "views/moves.js",
    "views/reach.js",
    "views/tour.js",
    "views/slide.js",
    "views/tile.js",
    "views/wreath.js"
];

/// What the page shares with an exported answer.
const SHARED: &[(&str, &str)] = &[("answer.css", render::STYLE), ("step-player.js", render::SCRIPT)];

/// The media type and the text of the file at a path.
pub(super) fn find(path: &str) -> Option<(&'static str, &'static str)> {
    let wanted = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let (name, text) = PAGE.iter().chain(SHARED).find(|(name, _)| *name == wanted)?;
    Some((media_type(name.rsplit('.').next()?), text))
}
