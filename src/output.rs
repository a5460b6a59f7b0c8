//! The forms that an answer can be written in.

use std::io::{self, Write};
use std::path::Path;

use impasse_puzzle::Certificate;
use impasse_puzzle::tile::Proof;
use impasse_read::InputError;
use impasse_show::tile::export;
use impasse_show::{Medium, Reveal, render};

use crate::reply::Shown;

/// What a file holds, as its extension says.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    Svg,
    Png,
    Tex,
    Html,
    Json,
    Text,
    Opb,
    Cnf,
    Dlx,
    Burr,
}

impl Form {
    const EXTENSIONS: &[(&str, Self)] = &[
        ("svg", Self::Svg),
        ("png", Self::Png),
        ("tex", Self::Tex),
        ("html", Self::Html),
        ("json", Self::Json),
        ("txt", Self::Text),
        ("opb", Self::Opb),
        ("cnf", Self::Cnf),
        ("dlx", Self::Dlx),
        ("xmpuzzle", Self::Burr),
    ];

    pub(crate) fn of(path: &Path) -> Result<Self, InputError> {
        let extension = path.extension().unwrap_or_default();
        let known = Self::EXTENSIONS.iter().find(|(known, _)| extension.eq_ignore_ascii_case(known));
        known.map(|&(_, form)| form).ok_or_else(|| {
            let all: Vec<String> = Self::EXTENSIONS.iter().map(|(known, _)| format!(".{known}")).collect();
            InputError::new(format!("the name {} does not say which form to write", path.display()))
                .help(format!("end it in one of {}", all.join(", ")))
        })
    }

    /// The same, unless the form is only for tilings and this is none, or would give away what is held back.
    pub(crate) fn for_answer(path: &Path, is_tiling: bool, reveal: Reveal) -> Result<Self, InputError> {
        let name = path.display();
        match Self::of(path)? {
            Self::Opb | Self::Cnf | Self::Dlx | Self::Burr if !is_tiling => {
                Err(InputError::new(format!("{name} can hold only a question of `impasse tile`"))
                    .help("write a picture or the certificate instead, such as FILE.svg or FILE.json"))
            }
            Self::Json if reveal != Reveal::Answer => {
                Err(InputError::new(format!("{name} would hold the whole answer, which is to be held back"))
                    .help("write the certificate in a run without --question-only or --hint"))
            }
            form => Ok(form),
        }
    }

    pub(crate) fn write(self, answer: &dyn Shown, reveal: Reveal, to: &mut dyn Write) -> io::Result<()> {
        let explanation = |medium| answer.explain(reveal, medium);
        let tiling = || match answer.instance() {
            Some(Certificate::Tile(claim)) => Ok(&*claim.puzzle),
            Some(Certificate::Pack(claim)) => Ok(&claim.puzzle.tilings),
            _ => Err(io::Error::other("only the tiling of one board has this form")),
        };
        match self {
            Self::Opb => export::opb(tiling()?, to),
            Self::Cnf => export::cnf(tiling()?, to),
            Self::Dlx => export::dlx(tiling()?, to),
            Self::Burr => export::burr(tiling()?, to),
            Self::Svg => to.write_all(render::svg(&explanation(Medium::Page)).as_bytes()),
            // Its fonts would be a third of the site, whose browser makes a PNG of the SVG.
            Self::Png if cfg!(target_family = "wasm") => Err(io::ErrorKind::Unsupported.into()),
            Self::Png => to.write_all(&render::png(&explanation(Medium::Page)).map_err(io::Error::other)?),
            Self::Tex => to.write_all(render::tex(&explanation(Medium::Page), answer.notes()).as_bytes()),
            Self::Html => {
                let page = render::html(&explanation(Medium::Page), answer.notes(), &answer.steps(reveal));
                to.write_all(page.as_bytes())
            }
            Self::Text => {
                let text =
                    render::terminal(&explanation(Medium::Terminal), answer.notes(), render::Ink::Plain);
                to.write_all(text.as_bytes())
            }
            Self::Json => {
                answer.write_json(to)?;
                to.write_all(b"\n")
            }
        }
    }
}

/// What writes the VeriPB proof that goes beside a pseudo-Boolean problem, if the answer is a weighting.
pub(crate) fn veripb_proof(
    form: Form,
    answer: &dyn Shown,
    reveal: Reveal,
) -> Option<impl FnOnce(&mut dyn Write) -> io::Result<()>> {
    let (Form::Opb, Reveal::Answer, Some(Certificate::Tile(claim))) = (form, reveal, answer.instance())
    else {
        return None;
    };
    let Proof::Weights(weights) = &claim.finding()?.proof else { return None };
    Some(move |to: &mut dyn Write| export::veripb(&claim.puzzle, weights, to))
}

/// The question with so many hints; or with no number, the answer.
pub(crate) fn reveal(hints: Option<usize>) -> Reveal {
    match hints {
        None => Reveal::Answer,
        Some(0) => Reveal::Question,
        Some(level) => Reveal::Hints(level),
    }
}
