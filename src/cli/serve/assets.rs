//! The files of the page, which are inside the binary.

use impasse_show::render;

use super::response::media_type;

macro_rules! page {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../../playground/page/", $name)))),*] };
}

const PAGE: &[(&str, &str)] = page![
    "address.js",
    "backend.js",
    "board.js",
    "client.js",
    "colouring.js",
    "controls.js",
    "desk.js",
    "dom.js",
    "editor.js",
    "files.js",
    "gallery.js",
    "grid.js",
    "icon.svg",
    "index.html",
    "language.js",
    "main.js",
    "map.js",
    "notebook.js",
    "old-links.js",
    "painter.js",
    "pieces.js",
    "playground.css",
    "png.js",
    "probe.js",
    "question.js",
    "result.js",
    "sheet.js",
    "status.js",
    "table.js",
    "takeaway.js",
    "tray.js",
    "views/check.js",
    "views/game.js",
    "views/moves.js",
    "views/reach.js",
    "views/slide.js",
    "views/tile.js",
    "views/tour.js",
    "views/wreath.js",
    "workbench.js"
];

/// What the page shares with an exported answer.
const SHARED: &[(&str, &str)] = &[("answer.css", render::STYLE), ("step-player.js", render::SCRIPT)];

/// The media type and the text of the file at a path.
pub(super) fn find(path: &str) -> Option<(&'static str, &'static str)> {
    let wanted = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let (name, text) = PAGE.iter().chain(SHARED).find(|(name, _)| *name == wanted)?;
    Some((media_type(name.rsplit('.').next()?), text))
}
