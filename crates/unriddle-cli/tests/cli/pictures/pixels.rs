//! PNG and GIF, read back by decoders.

use std::io::Cursor;

use super::{HOOK, HOOK_WON, KINDS, SUDOKU, captions, drawn, markup, refusal};

/// The vermilion of a red tile.
const RED: [u8; 4] = [0xd5, 0x5e, 0x00, 0xff];

fn png_pixels(bytes: &[u8]) -> Vec<[u8; 4]> {
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
    let mut buffer = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut buffer).unwrap();
    buffer.as_chunks().0.to_vec()
}

/// What a viewer shows after each frame.
fn gif_frames(bytes: &[u8]) -> Vec<Vec<[u8; 4]>> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let decoder = options.read_info(bytes).unwrap();
    let width = usize::from(decoder.width());
    let mut shown = vec![[0; 4]; width * usize::from(decoder.height())];
    let show = |frame: gif::Frame| {
        let [left, top, span] = [frame.left, frame.top, frame.width].map(usize::from);
        for (index, &pixel) in frame.buffer.as_chunks::<4>().0.iter().enumerate() {
            if pixel[3] > 0 {
                shown[(top + index / span) * width + left + index % span] = pixel;
            }
        }
        shown.clone()
    };
    decoder.into_iter().map(Result::unwrap).map(show).collect()
}

#[test]
fn every_kind_has_an_opaque_png_with_ink_on_it() {
    for (source, input) in KINDS {
        let pixels = png_pixels(&drawn(&["show", source], input, "png", 0));
        let inked = pixels.iter().filter(|pixel| **pixel != [0xff; 4]).count();
        assert!(pixels.iter().all(|pixel| pixel[3] == 0xff) && inked > pixels.len() / 50);
    }
}

#[test]
fn a_gif_has_the_frames_of_the_page_and_each_differs_from_the_last() {
    let args = ["show", HOOK, "--answer", HOOK_WON];
    let frames = gif_frames(&drawn(&args, "", "gif", 0));
    assert_eq!(frames.len(), captions(&markup(&args, "", "html", 0)).len());
    assert!(frames.windows(2).all(|pair| pair[0] != pair[1]));
    assert!(frames.iter().all(|frame| frame.contains(&RED) && !frame.contains(&[0; 4])));
}

#[test]
fn a_gif_needs_a_kind_with_replays_and_an_answer() {
    assert!(refusal(&["show", "--solve"], SUDOKU, "gif").contains("no replay"));
    assert!(refusal(&["show", HOOK], "", "gif").contains("--solve"));
}
