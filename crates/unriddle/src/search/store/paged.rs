//! A value for every id, with memory only for the pages that are written to.

use super::growth::{ID_LIMIT, index_too_high};
use crate::Stop;
use crate::run::Meter;

const PAGE: usize = 1024;

pub struct Paged<T> {
    pages: Vec<Option<Box<[T; PAGE]>>>,
    blank: T,
}

impl<T: Copy> Paged<T> {
    pub fn new(blank: T) -> Self {
        Self { pages: Vec::new(), blank }
    }

    #[inline(always)]
    pub fn get(&self, id: u32) -> T {
        match self.pages.get(id as usize / PAGE) {
            Some(Some(page)) => page[id as usize % PAGE],
            _ => self.blank,
        }
    }

    /// The value, if its page is there.
    #[inline(always)]
    pub fn get_mut(&mut self, id: u32) -> Option<&mut T> {
        Some(&mut self.pages.get_mut(id as usize / PAGE)?.as_mut()?[id as usize % PAGE])
    }

    #[inline(always)]
    pub fn entry(&mut self, id: u32, meter: &mut Meter) -> Result<&mut T, Stop> {
        if self.get_mut(id).is_none() {
            return self.add_page(id, meter);
        }
        self.get_mut(id).ok_or(Stop::Memory)
    }

    #[cold]
    #[inline(never)]
    fn add_page(&mut self, id: u32, meter: &mut Meter) -> Result<&mut T, Stop> {
        if id >= ID_LIMIT {
            return Err(index_too_high());
        }
        let number = id as usize / PAGE;
        if let Some(missing) = (number + 1).checked_sub(self.pages.len()) {
            meter.grow(&mut self.pages, missing)?;
            self.pages.resize(number + 1, None);
        }
        let mut page = Vec::new();
        meter.grow(&mut page, PAGE)?;
        page.resize(PAGE, self.blank);
        self.pages[number] = page.try_into().ok();
        self.get_mut(id).ok_or(Stop::Memory)
    }

    /// Every id of the pages that are there, with its value.
    pub fn iter(&self) -> impl Iterator<Item = (u32, T)> {
        let pages = (0..).step_by(PAGE).zip(&self.pages);
        pages
            .filter_map(|(first, page)| Some((first..).zip(page.as_ref()?.iter().copied())))
            .flatten()
    }
}
