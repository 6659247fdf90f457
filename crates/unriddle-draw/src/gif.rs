//! Animations as GIF. A frame holds only the pixels that have changed.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::error::Error;

use gif::{DisposalMethod, Encoder, Repeat};

use crate::raster::Surface;
use crate::scene::Animation;

pub const MAX_FRAMES: usize = 400;
const MAX_PIXELS: f32 = 1.5e6;
/// The index that leaves a pixel as it was.
const UNCHANGED: u8 = 255;
/// How many frames are looked at to choose the palette.
const SAMPLES: usize = 8;
const FIRST_MILLISECONDS: usize = 900;
const LAST_MILLISECONDS: usize = 2500;

/// Red, green, blue and an alpha that is always full.
type Pixel = [u8; 4];

type GoOn<'a> = &'a mut dyn FnMut() -> bool;

pub fn write(animation: &Animation, go_on: GoOn) -> Result<Vec<u8>, String> {
    let backdrop = Surface::of(&animation.backdrop, 1.0, MAX_PIXELS)?;
    encode(animation, &backdrop, go_on).map_err(|error| error.to_string())
}

fn pixels(surface: &Surface) -> &[Pixel] {
    surface.pixmap.data().as_chunks().0
}

/// The frames whose indices are wanted, painted.
fn painted(
    animation: &Animation,
    backdrop: &Surface,
    mut is_wanted: impl FnMut(usize) -> bool,
) -> impl Iterator<Item = (usize, Surface)> {
    let mut backdrop = backdrop.clone();
    animation.frames.iter().enumerate().filter_map(move |(index, frame)| {
        backdrop.paint(&frame.lasting);
        let mut surface = is_wanted(index).then(|| backdrop.clone())?;
        surface.paint(&frame.shapes);
        Some((index, surface))
    })
}

fn encode(
    animation: &Animation,
    backdrop: &Surface,
    go_on: GoOn,
) -> Result<Vec<u8>, Box<dyn Error>> {
    let (width, last) = (backdrop.pixmap.width() as usize, animation.frames.len() - 1);
    let is_sample =
        |index: usize| index == last || index.is_multiple_of(last / SAMPLES + 1) && go_on();
    let mut palette = Palette::of(painted(animation, backdrop, is_sample).map(|sample| sample.1));
    let height = backdrop.pixmap.height() as u16;
    let mut encoder = Encoder::new(Vec::new(), width as u16, height, &palette.table())?;
    encoder.set_repeat(Repeat::Infinite)?;
    let mut shown = vec![Pixel::default(); pixels(backdrop).len()];
    for (index, surface) in painted(animation, backdrop, |index| index == last || go_on()) {
        let milliseconds = match index {
            _ if index == last => LAST_MILLISECONDS,
            0 => FIRST_MILLISECONDS,
            _ => animation.milliseconds(&animation.frames[index]),
        };
        let changes = changes(&shown, pixels(&surface), width, &mut palette);
        encoder.write_frame(&gif::Frame { delay: (milliseconds / 10) as u16, ..changes })?;
        shown.copy_from_slice(pixels(&surface));
    }
    Ok(encoder.into_inner()?)
}

/// The smallest rectangle that turns one picture into the next.
fn changes(
    old: &[Pixel],
    new: &[Pixel],
    width: usize,
    palette: &mut Palette,
) -> gif::Frame<'static> {
    let rows = || old.chunks(width).zip(new.chunks(width));
    let spans =
        rows().enumerate().filter(|(_, (old, new))| old != new).filter_map(|(y, (old, new))| {
            let differs = |&x: &usize| old[x] != new[x];
            Some(((0..width).find(differs)?, (0..width).rfind(differs)?, y, y))
        });
    let bounds = spans.reduce(|all, row| (all.0.min(row.0), all.1.max(row.1), all.2, row.3));
    let (left, right, top, bottom) = bounds.unwrap_or_default();
    let mut buffer = Vec::new();
    for (old, new) in rows().take(bottom + 1).skip(top) {
        let index = |x: usize| if old[x] == new[x] { UNCHANGED } else { palette.index(new[x]) };
        buffer.extend((left..=right).map(index));
    }
    gif::Frame {
        left: left as u16,
        top: top as u16,
        width: (right + 1 - left) as u16,
        height: (bottom + 1 - top) as u16,
        transparent: Some(UNCHANGED),
        dispose: DisposalMethod::Keep,
        buffer: buffer.into(),
        ..gif::Frame::default()
    }
}

/// The commonest colours. Drawings are flat, so all others are blends at edges, which the nearest
/// of these can stand for.
struct Palette {
    colours: Vec<Pixel>,
    nearest: HashMap<Pixel, u8>,
}

impl Palette {
    fn of(samples: impl Iterator<Item = Surface>) -> Self {
        let mut counts = HashMap::<Pixel, usize>::new();
        for sample in samples {
            for run in pixels(&sample).chunk_by(|first, second| first == second) {
                *counts.entry(run[0]).or_default() += run.len();
            }
        }
        let mut colours: Vec<Pixel> = counts.keys().copied().collect();
        colours.sort_unstable_by_key(|colour| (Reverse(counts[colour]), *colour));
        colours.truncate(UNCHANGED.into());
        Self { colours, nearest: HashMap::new() }
    }

    fn table(&self) -> Vec<u8> {
        let mut table: Vec<u8> =
            self.colours.iter().flat_map(|colour| &colour[..3]).copied().collect();
        table.resize(3 * 256, 0);
        table
    }

    fn index(&mut self, pixel: Pixel) -> u8 {
        let distance = |colour: &Pixel| -> u32 {
            colour.iter().zip(pixel).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
        };
        *self.nearest.entry(pixel).or_insert_with(|| {
            let indexed = self.colours.iter().zip(0..UNCHANGED);
            indexed.min_by_key(|(colour, _)| distance(colour)).map_or(0, |(_, index)| index)
        })
    }
}
