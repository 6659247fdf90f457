//! One state of a level as a picture. The kit makes stills and replays of it.

use unriddle_kit::DrawState;
use unriddle_kit::draw::{Figure, Hue, Ink, Scene, Tile, Tiles};

use crate::{Sokoban, State};

impl DrawState<State> for Sokoban {
    fn picture(&self, (player, boxes): &State) -> impl Scene + use<> {
        let (columns, rows) = (self.width - 2, self.map.len() / self.width - 2);
        Tiles::from_fn(columns, rows, |column, row| {
            let cell = (row + 1) * self.width + column + 1;
            let is_goal = self.pushes[cell] == Some(0);
            let floor = |marks: [char; 2]| Tile::new(marks[usize::from(is_goal)], Ink::Sand);
            if self.map[cell] == '#' {
                Tile::new('#', Ink::Earth)
            } else if cell == *player {
                floor(['@', '+']).with(Figure::Disc, Ink::Answer)
            } else if boxes.contains(&(cell as u16)) {
                let hue = if is_goal { Hue::Green } else { Hue::Yellow };
                floor(['$', '*']).with(Figure::Block, Ink::Strong(hue))
            } else if is_goal {
                floor([' ', '.']).with(Figure::Dot, Ink::Strong(Hue::Green))
            } else {
                floor([' ', '.'])
            }
        })
    }
}
